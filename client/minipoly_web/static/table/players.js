// The players: cash, holdings, whose turn it is and who is connected.

import { counted, dollars, el, redraw } from "../page/dom.js";
import { piece, seatColours } from "./art.js";

/** Seats may have gaps, so a player is found by seat, not by index. */
export function playerAt(state, seat) {
  return state.players.find((player) => player.seat === seat);
}

/** A name, fenced off so that right-to-left writing cannot reorder the text round it. */
export function nameOf(player) {
  return el("bdi", {}, player?.name ?? "Someone");
}

/** A name beside its piece. */
export function who(player) {
  return el("span.who", {}, piece(player.seat), nameOf(player));
}

export class Players {
  #list = el("ul.players");
  #audience = el("p.quiet");
  #cards = new Map();
  #cash = new Map();
  #terms;
  #inspect;

  node = el("section.seats", { "aria-label": "Players" }, this.#list, this.#audience);

  constructor(terms, inspect) {
    this.#terms = terms;
    this.#inspect = inspect;
  }

  /** `presence` is null while it is not known. */
  draw(state, presence) {
    const seats =
      state.status === "waiting" ? [...this.#terms.game.seats.keys()] : state.players.map(({ seat }) => seat);
    redraw(this.#list, seats, () => seats.map((seat) => el("li", {}, this.#card(seat))));
    for (const seat of seats) this.#drawCard(seat, state, presence);
    const { spectators = 0 } = presence ?? {};
    this.#audience.textContent = spectators ? `${counted(spectators, "spectator")} watching` : "";
  }

  #card(seat) {
    const card = el("button.player", { type: "button", ...seatColours(seat), onclick: () => this.#inspect(seat) });
    this.#cards.set(seat, card);
    return card;
  }

  #drawCard(seat, state, presence) {
    const card = this.#cards.get(seat);
    const player = playerAt(state, seat);
    card.disabled = !player;
    card.classList.toggle("on-turn", state.turn === seat);
    card.classList.toggle("out", Boolean(player?.out));
    if (!player) {
      redraw(card, null, () => [piece(seat), el("span.name", {}, "Free seat")]);
      return;
    }
    const tags = this.#tags(player, state, presence);
    const deeds = state.deeds.filter(({ owner }) => owner === seat);
    const change = player.cash - (this.#cash.get(seat) ?? player.cash);
    this.#cash.set(seat, player.cash);
    redraw(card, [player, tags, deeds], () => [
      piece(seat),
      el("span.name", {}, nameOf(player)),
      el("span.cash", {}, dollars(player.cash), change !== 0 && cashChange(change)),
      el(
        "span.standing",
        {},
        el("small", {}, `Worth ${dollars(player.worth)}`),
        tags.map((tag) => el("span.badge", {}, tag)),
      ),
      deeds.length > 0 && this.#holdings(deeds),
    ]);
  }

  #tags(player, state, presence) {
    const away = player.kind === "human" && presence && !presence.connected.includes(player.seat);
    return [
      player.seat === this.#terms.seat && "You",
      state.turn === player.seat && "On turn",
      state.result?.winners.includes(player.seat) && "Winner",
      player.out && "Out",
      player.jailed && "In jail",
      player.autopilot && "Autopilot",
      away && "Not connected",
      ...player.notes,
    ].filter(Boolean);
  }

  #holdings(deeds) {
    const chips = deeds.map(({ position, mortgaged }) => {
      const { name, colour } = this.#terms.board.squares[position];
      return el(mortgaged ? "i.chip.mortgaged" : "i.chip", { title: name, style: { "--colour": colour } });
    });
    return el("span.holdings", { role: "img", "aria-label": `Owns ${counted(deeds.length, "deed")}` }, chips);
  }
}

function cashChange(amount) {
  const text = amount > 0 ? `+${dollars(amount)}` : dollars(amount);
  return el(amount > 0 ? "span.change.gain" : "span.change.loss", { "aria-hidden": "true" }, text);
}
