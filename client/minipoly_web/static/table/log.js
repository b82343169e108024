// What has happened and what has been said, newest last.

import { el, fill } from "../page/dom.js";
import { piece } from "./art.js";
import { nameOf, playerAt } from "./players.js";

const LINES_KEPT = 300;
const TICKER_LINES = 3;
const NEAR_THE_END_PX = 40;

export class Log {
  #lines = el("ol");

  node = el("div.log", { tabindex: 0, role: "group", "aria-label": "Game log" }, this.#lines);

  /** The last few lines again, for a phone, where the log is out of sight. */
  ticker = el("ol.ticker", { "aria-hidden": "true" });

  #following = true;
  #lastTop = 0;

  constructor() {
    // Someone who has scrolled back to read is left where they are.
    this.node.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.node;
      if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX) this.#following = true;
      else if (scrollTop < this.#lastTop) this.#following = false;
      this.#lastTop = scrollTop;
    });
    new ResizeObserver(() => this.#follow()).observe(this.node);
  }

  clear() {
    fill(this.#lines);
  }

  add(events, state) {
    this.#lines.append(...events.filter(({ text }) => text).map((event) => line(event, state)));
    while (this.#lines.childElementCount > LINES_KEPT) this.#lines.firstChild.remove();
    fill(
      this.ticker,
      [...this.#lines.children].slice(-TICKER_LINES).map((each) => each.cloneNode(true)),
    );
    this.#follow();
  }

  #follow() {
    if (this.#following) this.node.scrollTop = this.node.scrollHeight;
  }
}

function line(event, state) {
  const seat = event.seat ?? event.payer ?? event.payee ?? null;
  const text =
    event.kind === "chat" ? [el("b", {}, nameOf(playerAt(state, seat)), ": "), el("bdi", {}, event.text)] : event.text;
  return el("li", { "data-kind": event.kind }, seat !== null && piece(seat), el("span", {}, text));
}

/** An event as a screen reader should say it. */
export function spoken(event, state) {
  return event.kind === "chat" ? `${playerAt(state, event.seat)?.name ?? "Someone"} says: ${event.text}` : event.text;
}
