// The desk after the game: who won and why, how it went, whether the dice were fair, and a rematch.

import { getRecord, getSnapshot } from "../net/api.js";
import { takeSeat } from "../net/seats.js";
import { button, el, fill, redraw } from "../page/dom.js";
import { announce, explain, once } from "../page/notices.js";
import { gameAddress, go, replayAddress } from "../page/places.js";
import { saveSeat, savedSeat } from "../page/saved.js";
import { checkDice } from "../proof/dice.js";
import { piece } from "../table/art.js";
import { playerAt } from "../table/players.js";
import { worthChart } from "./chart.js";

export class Ending {
  #session;
  #review = el("div");
  #next = el("div.row");

  constructor(session) {
    this.#session = session;
    const { winners, text } = session.state.result;
    const heading = !winners.includes(session.seat)
      ? "Game over"
      : winners.length > 1
        ? "You share the win!"
        : "You win!";
    const verdict = el(
      "div.verdict",
      {},
      el("div.laurels", {}, winners.map(piece)),
      el("h2", {}, heading),
      el("p", {}, text),
    );
    this.node = el("div.ending", {}, verdict, this.#next, this.#review);
    const saved = savedSeat(session.game.code);
    if (saved && !saved.finished) saveSeat({ ...saved, finished: true });
    this.#loadReview();
  }

  draw({ next_game: next }) {
    const { game, seat } = this.#session;
    return redraw(this.#next, next, () => [
      seat === null
        ? next && button("Watch the rematch", () => go(gameAddress(next), { watching: true }), ".primary")
        : button(next ? "Join the rematch" : "Rematch", this.#rematch, ".primary"),
      el("a.button", { href: replayAddress(game.code) }, "Replay"),
    ]);
  }

  #rematch = once(async () => {
    const { game, seat, state, act, signal } = this.#session;
    if (!state.next_game || (await hasExpired(state.next_game))) await act({ type: "rematch" });
    const code = state.next_game ?? (await getSnapshot(game.code)).state.next_game;
    await takeSeat((await getSnapshot(code)).game, playerAt(state, seat).name);
    if (!signal.aborted) go(gameAddress(code));
  });

  async #loadReview() {
    const { game, seat } = this.#session;
    fill(this.#review, el("p.quiet", {}, "Checking the dice…"));
    try {
      const record = await getRecord(game.code);
      // A spectator may have saved a join that was refused, whose randomness is rightly not in the game.
      const { fair, text } = checkDice(record, seat === null ? null : savedSeat(game.code));
      fill(this.#review, worthChart(record.updates), el(fair ? "p.proof.fair" : "p.proof.foul", {}, text));
      announce(text);
    } catch (error) {
      fill(
        this.#review,
        el("p.problem", {}, explain(error)),
        button("Check the dice", () => this.#loadReview()),
      );
    }
  }
}

/** A rematch that nobody sits in is deleted after a day. Asking for it again brings it back. */
function hasExpired(rematch) {
  return getSnapshot(rematch).then(
    () => false,
    (error) => error.code === "unknown_game",
  );
}
