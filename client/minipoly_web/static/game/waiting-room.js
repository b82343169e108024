// The desk before the game starts.

import { button, counted, el, redraw } from "../page/dom.js";
import { once } from "../page/notices.js";
import { isWatching, setWatching } from "../page/places.js";
import { who } from "../table/players.js";
import { invitation, joinForm, seatKeyLink } from "./seating.js";

export class WaitingRoom {
  #session;
  #heading = el("h2");
  #company = el("p.row");
  #body = el("div");
  #start;

  node = el("div.waiting-room", {}, this.#heading, this.#company, this.#body);

  constructor(session) {
    this.#session = session;
    this.#start = button(
      "Start without the empty seats",
      once(() => session.act({ type: "start" })),
      ".primary.wide",
    );
  }

  draw(state) {
    const { game, ruleset, seat } = this.#session;
    const offering = seat === null && !isWatching();
    const free = game.seats.length - state.players.length;
    this.#heading.textContent = offering ? `Join ${ruleset.title}` : `Waiting for ${counted(free, "more player")}`;
    this.#start.hidden = state.players.length < ruleset.min_players;
    const company = offering ? state.players : [];
    redraw(this.#company, company, () => company.length > 0 && ["At the table:", company.map(who)]);
    return redraw(this.#body, offering, () => (offering ? this.#offer() : this.#wait()));
  }

  #offer() {
    const { game } = this.#session;
    const watch = button("Just watch", () => this.#watch(true));
    return [joinForm(game), el("div.row", {}, watch, seatKeyLink(game))];
  }

  #wait() {
    const { game, seat } = this.#session;
    return [invitation(game), seat === null ? button("Play instead", () => this.#watch(false)) : this.#start];
  }

  #watch(watching) {
    setWatching(watching);
    this.draw(this.#session.state);
    this.node.querySelector(watching ? "button" : "input").focus();
  }
}
