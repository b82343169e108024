// The board, the players and the log, laid out together. A live game and a replay both show one.

import { getLog } from "../net/api.js";
import { refreshDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { announce } from "../page/feedback.js";
import { textOf, tr } from "../page/i18n.js";
import { boardView } from "./board.js";
import { openHoldings, openSquare } from "./deeds.js";
import { gameLog, spoken } from "./log.js";
import { playerList } from "./players.js";

const LONGEST_BACKLOG = 3;
const CHAT = ["chat", "guest_chat"];

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  #board;
  #players;
  #log;
  #session;
  #state;
  #presence = null;
  #queued = 0;

  /** Resolves once every change given so far is on show. */
  shown = Promise.resolve();

  /** `session` has at least `{game, board, ruleset, seat}`. `panel` goes beside the board, and `chat` under the log. */
  constructor(session, panel, chat = null) {
    this.#session = session;
    this.#board = this.#boardView();
    this.#log = gameLog((before) => getLog(session.game.code, before));
    this.#players = playerList(session, (seat) => openHoldings(seat, session, () => this.#state));
    const log = el("section.log-and-chat.card", { "aria-label": tr("Log and chat") }, this.#log.node, chat);
    const side = el("div.side", panel, this.#players.node, log);
    this.node = el("main.table", el("div.board-area", this.#board.node, this.#log.ticker), side);
  }

  /** Shows a position, with the events that led to it, without animation. */
  reset({ state, events, earlier, game, board }) {
    return this.#enqueue(() => {
      this.#follow(game, board);
      this.#log.clear(earlier);
      this.#board.showLatest(events);
      this.#draw(state, events);
    });
  }

  /** Animates an update, unless nobody would see it or later ones are piling up. */
  animate({ state, events, setup, board }) {
    const shouldSkip = () => document.hidden || reducedMotion.matches || this.#queued > LONGEST_BACKLOG;
    return this.#enqueue(async () => {
      this.#follow(setup, board);
      await this.#board.animate(events, shouldSkip);
      for (const event of events) if (event.text) announce(spoken(event, state));
      this.#draw(state, events);
      if (events.some(({ kind, seat }) => CHAT.includes(kind) && seat !== this.#session.seat)) this.#log.pointOut();
    });
  }

  showPresence(presence) {
    this.#presence = presence;
    if (this.#state) this.#players.draw(this.#state, presence);
  }

  /** Changes are shown one at a time, in the order given. The promise says when this one has been. */
  #enqueue(show) {
    this.#queued++;
    this.shown = this.shown.then(show).catch(reportError);
    this.shown.then(() => this.#queued--);
    return this.shown;
  }

  /** Until the start, a host can change the seats and the house rules, and with them what the squares say. */
  #follow(setup, board) {
    Object.assign(this.#session.game, setup);
    if (!board || JSON.stringify(board) === JSON.stringify(this.#session.board)) return;
    const old = this.#board;
    this.#session.board = board;
    this.#board = this.#boardView();
    old.node.replaceWith(this.#board.node);
  }

  #boardView() {
    const { board, ruleset } = this.#session;
    return boardView(board, textOf(ruleset, "title"), (square) => openSquare(square, this.#session, () => this.#state));
  }

  #draw(state, events) {
    this.#state = state;
    this.#log.add(events, state);
    this.#board.draw(state, { roundLimit: this.#session.game.settings.round_limit });
    this.#players.draw(state, this.#presence);
    refreshDialog();
  }
}
