// The board, the players and the log, laid out together. A live game and a replay both show one.

import { el } from "../page/dom.js";
import { announce } from "../page/notices.js";
import { Board } from "./board.js";
import { openHoldings, openSquare } from "./deeds.js";
import { Log, spoken } from "./log.js";
import { Players, playerAt } from "./players.js";

const LONGEST_BACKLOG = 3;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  #board;
  #players;
  #log = new Log();
  #state;
  #presence = null;
  #shown = Promise.resolve();
  #waiting = 0;

  /** `terms` is `{game, board, seat, title}`. `desk` holds the controls, and `chat` goes under the log. */
  constructor(terms, desk, chat = null) {
    this.#board = new Board(terms.board, terms.title, (square) => openSquare(square, this.#state));
    this.#players = new Players(terms, (seat) => openHoldings(playerAt(this.#state, seat), terms.board, this.#state));
    const talk = el("section.talk.card", { "aria-label": "Log and chat" }, this.#log.node, chat);
    const side = el("div.side", {}, desk, this.#players.node, talk);
    this.node = el("main.table", {}, el("div.stage", {}, this.#board.node, this.#log.ticker), side);
  }

  /** Shows a position, with the events that led to it, and acts nothing out. */
  reset({ state, events }) {
    return this.#inTurn(() => {
      this.#log.clear();
      this.#log.add(events, state);
      this.#board.clearDice();
      this.#board.showDice(events);
      this.#draw(state);
    });
  }

  /** Acts an update out, but cuts that short when nobody would see it or when others are piling up. */
  perform({ state, events }) {
    const isBehind = () => document.hidden || stillness.matches || this.#waiting > LONGEST_BACKLOG;
    return this.#inTurn(async () => {
      await this.#board.perform(events, isBehind);
      this.#log.add(events, state);
      for (const event of events) if (event.text) announce(spoken(event, state));
      this.#draw(state);
    });
  }

  showPresence(presence) {
    this.#presence = presence;
    if (this.#state) this.#players.draw(this.#state, presence);
  }

  /** Changes are shown one at a time, in the order given. The promise says when this one has been. */
  #inTurn(show) {
    this.#waiting++;
    this.#shown = this.#shown
      .then(show)
      .catch(reportError)
      .finally(() => this.#waiting--);
    return this.#shown;
  }

  #draw(state) {
    this.#state = state;
    this.#board.draw(state);
    this.#players.draw(state, this.#presence);
  }
}
