// A live game: joins the line to the table and to the desk, where the visitor acts.

import { act, getRulesets } from "../net/api.js";
import { Line } from "../net/line.js";
import { chime } from "../page/chime.js";
import { el, fill } from "../page/dom.js";
import { masthead, showLoading, showProblem } from "../page/frame.js";
import { announce, toast } from "../page/notices.js";
import { gameAddress, go, reopen } from "../page/places.js";
import { forgetSeat, isStored, saveSeat, savedSeat } from "../page/saved.js";
import { playerAt } from "../table/players.js";
import { Table } from "../table/table.js";
import { chatForm } from "./chat.js";
import { Ending } from "./ending.js";
import { gameTools } from "./tools.js";
import { Turn } from "./turn.js";
import { WaitingRoom } from "./waiting-room.js";

const DESKS = { waiting: WaitingRoom, playing: Turn, finished: Ending };

export async function showGame(screen, code, signal) {
  showLoading(screen, `Opening game ${code}…`);
  const rulesets = await getRulesets();
  if (!signal.aborted) new LiveGame(screen, code, rulesets, signal).open();
}

class LiveGame {
  #screen;
  #code;
  #rulesets;
  #signal;
  #saved;
  #line;
  #table = null;
  #session;
  #seq = null;
  #desk = null;
  #deskNode = el("section.desk.card", { "aria-label": "Your controls", tabindex: -1 });
  #banner = el("p.banner", { role: "status" });
  #called = false;

  constructor(screen, code, rulesets, signal) {
    this.#screen = screen;
    this.#code = code;
    this.#rulesets = rulesets;
    this.#signal = signal;
    this.#saved = savedSeat(code);
  }

  open() {
    this.#line = new Line(this.#code, this.#saved?.token, this);
    this.#signal.addEventListener("abort", () => {
      this.#line.close();
      this.#desk?.close?.();
    });
    addEventListener("storage", () => this.#followOtherTab(), { signal: this.#signal });
  }

  /** Opens the game afresh if another tab has taken a seat in it, or has forgotten this one. */
  #followOtherTab() {
    const held = (saved) => (saved?.seat === null ? undefined : saved?.token);
    if (held(savedSeat(this.#code)) !== held(this.#saved)) reopen();
  }

  // What the line reports.

  snapshot(snapshot) {
    if (!this.#table) this.#layOut(snapshot);
    this.#banner.textContent = "";
    // If nothing was missed, the log is left as it is: it may hold more than a snapshot does.
    if (snapshot.seq !== this.#seq) this.#follow(snapshot, this.#table.reset(snapshot));
  }

  update(update) {
    this.#follow(update, this.#table.perform(update));
  }

  presence(presence) {
    this.#table.showPresence(presence);
  }

  refused({ message }) {
    if (this.#desk.refused) this.#desk.refused(message);
    else toast(message);
  }

  dropped(reason = "The host is offline, or the connection is lost.") {
    const text = `${reason} Reconnecting…${this.#saved ? " Your seat is saved." : ""}`;
    if (!this.#table) return showLoading(this.#screen, text);
    if (this.#banner.textContent !== text) this.#banner.textContent = text;
    this.#table.showPresence(null);
  }

  rejected({ code, message }) {
    if (code !== "bad_token") return showProblem(this.#screen, message);
    if (this.#saved.seat !== null) toast("You no longer have a seat in this game.");
    // Another tab may have taken a new seat since.
    if (savedSeat(this.#code)?.token === this.#saved.token) forgetSeat(this.#code);
    reopen();
  }

  #layOut({ game, board, seat, state }) {
    const ruleset = this.#rulesets.find(({ id }) => id === game.ruleset);
    // What the desks and the tools work with. Its `state` is always the one on show.
    const session = (this.#session = {
      game,
      board,
      seat,
      state,
      ruleset,
      title: ruleset.title,
      line: this.#line,
      signal: this.#signal,
      act: (action) => act(this.#code, this.#saved.token, action),
    });
    if (this.#saved?.seat === null) saveSeat((this.#saved = { ...this.#saved, seat }));
    if (!isStored(this.#code)) toast("This browser cannot save your seat. Note your seat key, under More.");
    const chat = seat !== null && chatForm(session, () => this.#focusDesk());
    this.#table = new Table(session, this.#deskNode, chat);
    fill(this.#screen, masthead(`Game ${game.code}`, gameTools(session)), this.#banner, this.#table.node);
  }

  /** Brings the desk and the title to a state, once the table has `shown` it. */
  async #follow({ seq, state }, shown) {
    this.#seq = seq;
    await shown;
    if (this.#signal.aborted) return;
    const session = this.#session;
    const rematchIsNew = state.next_game && !session.state.next_game;
    if (rematchIsNew && session.seat === null) return go(gameAddress(state.next_game), { watching: true });
    session.state = state;
    this.#drawDesk(state);
    this.#callPlayer(state);
  }

  #drawDesk(state) {
    // The focus follows the game only from the desk or from nowhere: never out of the chat or a dialog.
    const hadFocus = this.#deskNode.contains(document.activeElement) || document.activeElement === document.body;
    const Desk = DESKS[state.status];
    const isNew = !(this.#desk instanceof Desk);
    if (isNew) {
      this.#desk?.close?.();
      this.#desk = new Desk(this.#session);
      fill(this.#deskNode, this.#desk.node);
    }
    const changed = this.#desk.draw(state);
    if (hadFocus && isNew) scrollTo(0, 0); // On a phone, what matters now is at the top.
    if (hadFocus && (isNew || changed)) this.#focusDesk();
  }

  #focusDesk() {
    (this.#deskNode.querySelector("[data-first]") ?? this.#deskNode).focus({ preventScroll: true });
    this.#desk.reveal?.();
  }

  #callPlayer(state) {
    const { seat } = this.#session;
    const called = state.menu?.seat === seat && !playerAt(state, seat).autopilot;
    const news = called ? "● Your turn · " : state.result ? "Game over · " : "";
    document.title = `${news}${this.#code} · minipoly`;
    if (called && !this.#called) {
      chime();
      announce("It is your move.");
    }
    this.#called = called;
  }
}
