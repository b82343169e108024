// The board, the players and the log, laid out together. A live game and a replay both show one.

import { refreshDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { announce } from "../page/feedback.js";
import { textOf, tr } from "../page/i18n.js";
import { boardView } from "./board.js";
import { openHoldings, openSquare } from "./deeds.js";
import { gameLog, spoken } from "./log.js";
import { playerList } from "./players.js";

const LONGEST_BACKLOG = 3;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  #board;
  #players;
  #log = gameLog();
  #state;
  #presence = null;
  #queued = 0;

  /** Resolves once every change given so far is on show. */
  shown = Promise.resolve();

  /** `session` has at least `{game, board, ruleset, seat}`. `panel` goes beside the board, and `chat` under the log. */
  constructor(session, panel, chat = null) {
    const currentState = () => this.#state;
    const title = textOf(session.ruleset, "title");
    this.#board = boardView(session.board, title, (square) => openSquare(square, currentState));
    this.#players = playerList(session, (seat) => openHoldings(seat, session.board, currentState));
    const log = el("section.log-and-chat.card", { "aria-label": tr("Log and chat") }, this.#log.node, chat);
    const side = el("div.side", panel, this.#players.node, log);
    this.node = el("main.table", el("div.board-area", this.#board.node, this.#log.ticker), side);
  }

  /** Shows a position, with the events that led to it, without animation. */
  reset({ state, events }) {
    return this.#enqueue(() => {
      this.#log.clear();
      this.#board.showDice(events);
      this.#draw(state, events);
    });
  }

  /** Animates an update, unless nobody would see it or later ones are piling up. */
  animate({ state, events }) {
    const shouldSkip = () => document.hidden || reducedMotion.matches || this.#queued > LONGEST_BACKLOG;
    return this.#enqueue(async () => {
      await this.#board.animate(events, shouldSkip);
      for (const event of events) if (event.text) announce(spoken(event, state));
      this.#draw(state, events);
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

  #draw(state, events) {
    this.#state = state;
    this.#log.add(events, state);
    this.#board.draw(state);
    this.#players.draw(state, this.#presence);
    refreshDialog();
  }
}
