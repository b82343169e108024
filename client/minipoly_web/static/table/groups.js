// The groups of properties, and who holds them.

import { el } from "../page/dom.js";
import { joined, msg, onTheBoard } from "../page/i18n.js";
import { nameAt } from "./players.js";

export function deedAt(state, position) {
  return state.deeds.find((deed) => deed.position === position);
}

/** Those of `squares` that belong together, with streets first. A square without a group is alone. */
export function inGroups(squares) {
  const groups = [...Map.groupBy(squares, ({ kind, group, position }) => `${kind} ${group ?? position}`).values()];
  return groups.sort(([one], [other]) => (other.kind === "street") - (one.kind === "street"));
}

export function groupOf(square, board) {
  return inGroups(board.squares).find((group) => group.includes(square));
}

export function groupName({ kind, group }) {
  return { railroad: msg("Railroads"), utility: msg("Utilities") }[kind] ?? onTheBoard(group);
}

/** Who holds what `seat` lacks of a square's group, in a line. */
export function restOfGroup(square, seat, { board, state }) {
  const owners = groupOf(square, board).map(({ position }) => deedAt(state, position)?.owner);
  const others = [...new Set(owners)].filter((owner) => owner !== seat);
  const holders = joined(others.map((owner) => (owner === undefined ? msg("for sale") : nameAt(state, owner))));
  return el("small.rest", others.length ? msg("The rest: {holders}", { holders }) : msg("The whole group"));
}

/** The names of the colour groups that `seat` would complete by getting some positions and losing others. */
export function groupsCompleted(seat, gained, lost, { board, state }) {
  const isNew = ({ position }) => gained.includes(position);
  const isKept = ({ position }) => deedAt(state, position)?.owner === seat && !lost.includes(position);
  return inGroups(board.squares.filter(({ kind }) => kind === "street"))
    .filter((group) => group.some(isNew) && group.every((square) => isNew(square) || isKept(square)))
    .map(([square]) => groupName(square));
}
