// The time left for the standing menu, and what those who wait can do when it is gone.

import { button, el, redraw, setStyle } from "../page/dom.js";
import { once } from "../page/notices.js";
import { nameOf, playerAt } from "../table/players.js";

const TICK_MS = 250;
const URGENT_SECONDS = 10;

export class Countdown {
  #session;
  #state = null;
  #time = el("span", { role: "timer" });
  #advice = el("div");

  node = el("div.countdown", {}, el("div.clock", {}, el("span.fuse"), this.#time), this.#advice);

  constructor(session, signal) {
    this.#session = session;
    const timer = setInterval(() => this.draw(this.#state), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  draw(state) {
    this.#state = state;
    const { menu } = state;
    const { game, line } = this.#session;
    this.node.hidden = menu.deadline === null;
    if (this.node.hidden) return;
    const left = Math.max(0, menu.deadline - line.now());
    setStyle(this.node, { "--left": Math.min(1, left / game.turn_seconds) });
    this.node.classList.toggle("urgent", left < URGENT_SECONDS);
    this.#time.textContent = left ? `${duration(Math.ceil(left))} left` : "Time is up";
    redraw(this.#advice, [menu.id, left === 0], () => this.#advise(state, left === 0));
  }

  #advise(state, overdue) {
    const { menu } = state;
    const { seat, act } = this.#session;
    if (seat === null) return null;
    if (menu.seat === seat)
      return overdue && el("small", {}, "You can still choose, but the others may now hurry you.");
    const name = nameOf(playerAt(state, menu.seat));
    if (!overdue) return el("small", {}, "When the time is up you can hurry ", name, ".");
    return [
      button(
        ["Hurry ", name],
        once(() => act({ type: "hurry", menu: menu.id })),
        ".wide",
      ),
      el("small", {}, "The computer then plays that seat until its player is back."),
    ];
  }
}

function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
