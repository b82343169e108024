// The players: cash, holdings, whose turn it is and who is connected.

import { el, fill, redraw } from "../page/dom.js";
import { money, msg, plural, seatName, shortMoney, textsOf, tr, trPlural } from "../page/i18n.js";
import { colourChip, piece, seatColours } from "./art.js";

/** Seats may have gaps, so a player is found by seat, not by index. */
export function playerAt(state, seat) {
  return state.players.find((player) => player.seat === seat);
}

/** The name of a seat's player, who may have left since. */
export function nameAt(state, seat) {
  const player = playerAt(state, seat);
  return player ? seatName(player) : msg("Someone");
}

/** Whether this seat's person, and not the computer, is to answer the standing menu. */
export function isToMove(state, seat) {
  return state.menu?.seat === seat && !playerAt(state, seat).autopilot;
}

export const isPerson = ({ kind, played_by: playedBy }) => (playedBy ?? kind) === "human";

export function nameWithPiece(player) {
  return el("span.who", piece(player.seat), seatName(player));
}

/** Returns the list's `node`, and `draw(state, presence)`, where `presence` is null while it is not known. */
export function playerList(session, onPick) {
  const list = el("ul.players");
  const spectators = el("p.muted");
  const cards = [];
  const draw = (state, presence) => {
    const [firstFree] = freeSeats(session.game, state);
    const isShown = (seat) =>
      playerAt(state, seat) || (state.status === "waiting" && session.game.seats[seat].kept_for);
    const seats = [...session.game.seats.keys()].filter((seat) => isShown(seat) || seat === firstFree);
    for (const seat of seats) cards[seat] ??= playerCard(session, seat, onPick);
    redraw(list, seats, () => seats.map((seat) => el("li", cards[seat].node)));
    for (const seat of seats) cards[seat].draw(state, presence);
    const count = presence?.spectators;
    fill(spectators, count > 0 && plural("{count} spectator watching", "{count} spectators watching", { count }));
  };
  return { node: el("section.seats", { "aria-label": tr("Players") }, list, spectators), draw };
}

function playerCard(session, seat, onPick) {
  const node = el("button.player", { type: "button", ...seatColours(seat), onclick: () => onPick(seat) });
  let lastCash = null;
  const draw = (state, presence) => {
    const player = playerAt(state, seat);
    node.disabled = !player;
    node.classList.toggle("on-turn", state.turn === seat);
    node.classList.toggle("out", Boolean(player?.out));
    if (!player) {
      const label = emptySeatLabel(session.game, state, seat);
      lastCash = null;
      return redraw(node, label, () => [piece(seat), el("span.name", label)]);
    }
    const tags = tagsOf(player, state, presence, session.seat);
    const deeds = state.deeds.filter(({ owner }) => owner === seat);
    const change = player.cash - (lastCash ?? player.cash);
    lastCash = player.cash;
    const worth = msg("Worth {worth}", { worth: money(player.worth) });
    redraw(node, [player, tags, deeds], () => [
      piece(seat),
      el("span.name", seatName(player)),
      el("span.cash", shortMoney(player.cash), change !== 0 && cashChange(change)),
      el("span.status", el("small", worth), tags.map(badge)),
      deeds.length > 0 && holdings(deeds, session.board),
    ]);
  };
  return { node, draw };
}

/** The seats that anyone may take. */
export function freeSeats({ seats }, state) {
  const isFree = (seat) => state.status === "waiting" && !playerAt(state, seat) && !seats[seat].kept_for;
  return [...seats.keys()].filter(isFree);
}

function emptySeatLabel(game, state, seat) {
  const [name, count] = [game.seats[seat].kept_for, freeSeats(game, state).length];
  return name ? msg("Kept for {name}", { name }) : plural("{count} free seat", "{count} free seats", { count });
}

function tagsOf(player, state, presence, ownSeat) {
  return [
    player.seat === ownSeat && msg("You"),
    player.seat === state.host && msg("Host"),
    state.turn === player.seat && msg("On turn"),
    state.result?.winners.includes(player.seat) && msg("Winner"),
    player.out && msg("Out"),
    player.jailed && msg("In jail"),
    player.autopilot && (isPerson(player) ? msg("Autopilot") : msg("Computer")),
    isPerson(player) && presence && !presence.connected.includes(player.seat) && msg("Not connected"),
    ...textsOf(player, "notes"),
  ].filter(Boolean);
}

const badge = (text) => el("span.badge", text);

function holdings(deeds, board) {
  const chips = deeds.map(({ position, mortgaged }) => colourChip(board.squares[position], mortgaged));
  const label = trPlural("Owns {count} deed", "Owns {count} deeds", { count: deeds.length });
  return el("span.holdings", { role: "img", "aria-label": label }, chips);
}

function cashChange(amount) {
  const text = amount > 0 ? ["+", money(amount)] : money(amount);
  return el(amount > 0 ? "span.change.gain" : "span.change.loss", { "aria-hidden": "true" }, text);
}
