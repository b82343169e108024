// A live game: passes what the socket receives to the table, the action panel and the controls.

import { clubTools, returnToSeat } from "../club/at-table.js";
import { getRulesets } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { chime } from "../page/chime.js";
import { nothingHasFocus, refreshDialog } from "../page/dialog.js";
import { el, fill, redraw } from "../page/dom.js";
import { announce, explain, toast } from "../page/feedback.js";
import { joined, msg, tr } from "../page/i18n.js";
import { pageHeader, showLoading, showProblem } from "../page/layout.js";
import { reopen } from "../page/navigation.js";
import { forgetSeat, saveSeat, savedSeat } from "../page/saved.js";
import { isToMove, playerAt } from "../table/players.js";
import { Table } from "../table/table.js";
import { chatForm } from "./chat.js";
import { controlsView, sendAutomatic } from "./controls.js";
import { deedMoves } from "./deed-moves.js";
import { isBidding } from "./moves.js";
import { offersTo } from "./offers.js";
import { resultPanel } from "./result.js";
import { warnIfSeatIsAtRisk } from "./seat-risk.js";
import { gameTools } from "./tools.js";
import { turnPanel } from "./turn.js";
import { waitingPanel } from "./waiting-room.js";

// Each returns a `node`, and `draw(state)`, which says whether its buttons changed.
const PANELS = { waiting: waitingPanel, playing: turnPanel, finished: resultPanel };

export async function showGame(screen, code, signal) {
  showLoading(screen, msg("Opening game {code}…", { code }));
  const rulesets = await getRulesets();
  if (!signal.aborted) new LiveGame(screen, code, rulesets, signal);
}

class LiveGame {
  #screen;
  #saved;
  #table = null;
  #chat;
  #session; // What the panels and the tools work with. Its `state`, `seq` and `offered` controls are those on show.
  #receivedSeq = null;
  #panel = null;
  #panelNode = el("section.action-panel.card", { "aria-label": tr("Your controls"), tabindex: -1 });
  #banner = el("p.banner", { role: "status" });

  constructor(screen, code, rulesets, signal) {
    this.#screen = screen;
    this.#saved = savedSeat(code);
    const socket = new Socket(code, this.#saved?.token, this, signal);
    const act = (action) => {
      if (!socket.isConnected) toast(msg("The server cannot be reached. This will be sent when it is back."));
      return socket.act(action);
    };
    this.#session = { code, rulesets, socket, signal, act, offered: { controls: [] }, drafts: new Map() };
    addEventListener("storage", () => this.#followOtherTab(), { signal });
  }

  /** Opens the game afresh if another tab has taken a seat in it, or has forgotten this one. */
  #followOtherTab() {
    const held = (saved) => (saved?.seat === null ? undefined : saved?.token);
    if (held(savedSeat(this.#session.code)) !== held(this.#saved)) reopen();
  }

  // What the socket reports.

  snapshot(snapshot) {
    if (!this.#table) this.#layOut(snapshot);
    redraw(this.#banner, null, () => null);
    // If nothing was missed, the log is left as it is: it may hold more than a snapshot does.
    this.#showState(snapshot, snapshot.seq === this.#receivedSeq ? this.#table.shown : this.#table.reset(snapshot));
  }

  update(update) {
    this.#showState(update, this.#table.animate(update));
  }

  async controls(frame) {
    await this.#table.shown; // They belong to the last update, which may still be animating.
    const session = this.#session;
    if (session.signal.aborted) return;
    const hadFocus = this.#panelHasFocus();
    session.offered = frame;
    const changed = session.controls.draw();
    if (session.state.status === "playing") this.#panel.draw(session.state);
    refreshDialog();
    sendAutomatic(session);
    if (changed && hadFocus && document.activeElement.contains(this.#panelNode)) this.#focusPanel();
  }

  presence(presence) {
    this.#table.showPresence(presence);
  }

  dropped(reason = msg("The server is offline, or the connection is lost.")) {
    const retrying = this.#saved ? msg("Reconnecting… Your seat is saved.") : msg("Reconnecting…");
    const text = joined([reason, retrying], "sentences");
    if (!this.#table) return showLoading(this.#screen, text);
    redraw(this.#banner, text, () => text);
    this.#table.showPresence(null);
  }

  rejected({ code, text }) {
    if (code !== "bad_token") return showProblem(this.#screen, text);
    if (this.#saved.seat !== null) toast(msg("You no longer have a seat in this game."));
    // Another tab may have taken a new seat since.
    if (savedSeat(this.#session.code)?.token === this.#saved.token) forgetSeat(this.#session.code);
    reopen();
  }

  #layOut({ game, board, seat, state }) {
    const ruleset = this.#session.rulesets.find(({ id }) => id === game.ruleset);
    const session = Object.assign(this.#session, { game, board, seat, state, ruleset });
    session.isSpectator = !this.#saved;
    session.controls = controlsView(session);
    session.deedMoves = (square) => deedMoves(session, square);
    if (this.#saved?.seat === null) saveSeat((this.#saved = { ...this.#saved, seat }));
    if (seat !== null && state.status !== "finished") warnIfSeatIsAtRisk(game);
    this.#chat = chatForm(session, () => this.#focusPanel());
    this.#table = new Table(session, this.#panelNode, this.#chat.node);
    const header = pageHeader(msg("Game {code}", { code: game.code }), clubTools(session), gameTools(session));
    fill(this.#screen, header, this.#banner, this.#table.node);
    returnToSeat(session).catch(explain); // If the club cannot be reached, the usual ways to a seat remain.
  }

  /** Brings the panel and the tab's title to a state, once the table has `shown` it. */
  async #showState({ seq, state }, shown) {
    this.#receivedSeq = seq;
    await shown;
    const { seat, signal, state: previous } = this.#session;
    if (signal.aborted) return;
    const wasToMove = this.#panel && isToMove(previous, seat);
    const wasBidding = isBidding(this.#session);
    Object.assign(this.#session, { state, seq });
    this.#drawPanel(state, !this.#panel || state.status !== previous.status);
    this.#chat.draw(state);
    refreshDialog();
    const news = isToMove(state, seat) ? tr("● Your turn") : state.result && tr("Game over");
    document.title = [news, this.#session.code, "minipoly"].filter(Boolean).join(" · ");
    const lastOffer = (each) => Math.max(0, ...offersTo(each, seat).map(({ id }) => id));
    const isNewMove = !wasToMove && isToMove(state, seat);
    const isNewAuction = !wasBidding && isBidding(this.#session);
    if (isNewMove || isNewAuction || lastOffer(state) > lastOffer(previous)) chime();
    if (isNewMove) announce(msg("It is your move."));
  }

  #drawPanel(state, isNew) {
    const hadFocus = this.#panelHasFocus();
    if (isNew) {
      this.#panel = PANELS[state.status](this.#session);
      fill(this.#panelNode, this.#panel.node);
    }
    const changed = this.#panel.draw(state);
    // On a phone, the board is at the top. Someone who has scrolled down is left there until it is their move.
    if (hadFocus && (isNew || (changed && isToMove(state, this.#session.seat)))) scrollTo(0, 0);
    if (hadFocus && (isNew || changed)) this.#focusPanel();
  }

  /** The focus follows the game only from the panel or from nowhere: never out of the chat or a dialog. */
  #panelHasFocus() {
    return this.#panelNode.contains(document.activeElement) || nothingHasFocus();
  }

  /** Someone whose seat the computer plays has no menu, so their focus goes to the first urgent control. */
  #focusPanel() {
    const { state, seat } = this.#session;
    const first = state.menu && playerAt(state, seat)?.autopilot ? ".control-bar button" : "[data-first]";
    (this.#panelNode.querySelector(first) ?? this.#panelNode).focus({ preventScroll: true });
  }
}
