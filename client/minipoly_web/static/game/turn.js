// The desk during the game: whose choice it is, their menu, and the clock.

import { button, dollars, el, redraw } from "../page/dom.js";
import { once, toast } from "../page/notices.js";
import { piece, seatColours } from "../table/art.js";
import { nameOf, playerAt } from "../table/players.js";
import { Countdown } from "./countdown.js";
import { onShortcut } from "./keys.js";
import { MenuView } from "./menu.js";
import { seatKeyLink } from "./seating.js";

export class Turn {
  #session;
  #closed = new AbortController();
  #autopilot = el("div");
  #question = el("div");
  #countdown;
  #view = null;
  #lastDefault = null;
  #wasAsked = false;

  constructor(session) {
    this.#session = session;
    this.#countdown = new Countdown(session, this.#closed.signal);
    const watching =
      session.seat === null && el("p.row.spread.quiet", {}, "You are watching.", seatKeyLink(session.game));
    this.node = el("div.turn", {}, this.#autopilot, this.#question, this.#countdown.node, watching);
    onShortcut(this.#closed.signal, (event) => this.#view?.press(event));
  }

  /** Returns whether the controls changed. Chat and the like leave them, and what is typed in them, alone. */
  draw(state) {
    const me = playerAt(state, this.#session.seat);
    const onAutopilot = Boolean(me?.autopilot && !me.out);
    const mine = state.menu.seat === me?.seat && !onAutopilot;
    this.node.classList.toggle("mine", mine);
    this.#countdown.draw(state);
    const switched = redraw(this.#autopilot, onAutopilot, () => onAutopilot && this.#autopilotNotice());
    const asked = redraw(this.#question, [state.menu.id, mine], () => this.#ask(state, mine));
    return switched || asked;
  }

  /** On a phone, goes back to the board before and after the visitor's own menu. Others' menus move nothing. */
  reveal() {
    const isInSubmenu = Boolean(this.#view?.group);
    if ((this.#view || this.#wasAsked) && !isInSubmenu) scrollTo(0, 0);
    this.#view?.reveal();
  }

  refused(message) {
    if (this.#view) this.#view.refused(message);
    else toast(message);
  }

  close() {
    this.#closed.abort();
  }

  #ask(state, mine) {
    const { menu } = state;
    const decider = playerAt(state, menu.seat);
    const group = menu.default === this.#lastDefault ? this.#view?.group : null;
    this.#lastDefault = menu.default;
    this.#wasAsked = this.#view !== null;
    this.#view = mine ? new MenuView(this.#session, menu, group) : null;
    const heading = mine ? menu.prompt : [nameOf(decider), state.turn === menu.seat ? " is playing" : " is choosing"];
    const cash = el("span.cash", {}, dollars(decider.cash));
    const details = menu.details.map((line) => el("p", {}, line));
    return [
      el("div.asking", seatColours(menu.seat), piece(menu.seat), el("h2", { id: "prompt" }, heading), cash),
      mine
        ? el("div", { role: "group", "aria-labelledby": "prompt" }, details, this.#view.node)
        : details.length > 0 && [
            el("small", {}, "What ", nameOf(decider), " sees:"),
            el("blockquote.overheard", {}, el("p", {}, el("b", {}, menu.prompt)), details),
          ],
    ];
  }

  #autopilotNotice() {
    const takeBack = button(
      "Take my seat back",
      once(() => this.#session.act({ type: "autopilot", on: false })),
      ".primary",
    );
    takeBack.toggleAttribute("data-first");
    return el("div.notice", {}, el("p", {}, "The computer is playing for you."), takeBack);
  }
}
