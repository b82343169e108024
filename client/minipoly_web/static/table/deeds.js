// A closer look at a square, and at what a player holds.

import { openDialog } from "../page/dialog.js";
import { button, dollars, el } from "../page/dom.js";
import { nameOf, playerAt, who } from "./players.js";

export function deedAt(state, position) {
  return state.deeds.find((deed) => deed.position === position);
}

function condition(deed) {
  return deed.mortgaged ? "mortgaged" : [deed.level_label, `rent ${deed.rent}`].filter(Boolean).join(", ");
}

/** What a square costs or who holds it, in a line. Empty for a square that cannot be owned. */
export function tenure(square, state) {
  const deed = deedAt(state, square.position);
  if (deed) return `Owned by ${playerAt(state, deed.owner).name}, ${condition(deed)}`;
  return square.price === null ? "" : `For sale at ${dollars(square.price)}`;
}

export function visitors(square, state) {
  return state.players.filter(({ position, out }) => position === square.position && !out);
}

export function openSquare(square, state) {
  const here = visitors(square, state).map(who);
  const dialog = openDialog(
    square.name,
    el("p", {}, el("b", {}, tenure(square, state))),
    el("p", {}, square.text),
    square.details?.length > 0 && el("ul.ledger", {}, square.details.map(ledgerLine)),
    here.length > 0 && el("p.row", {}, "Here now:", here),
  );
  dialog.classList.add("deed");
  dialog.style.setProperty("--colour", square.colour);
}

/** A line such as "With a hotel: $250" is set in two columns. */
function ledgerLine(line) {
  const [, label, amount] = /^([^:]+): (\$?\d.*)$/.exec(line) ?? [line, line];
  return el("li", {}, el("span", {}, label), amount && el("b", {}, ` ${amount}`));
}

export function openHoldings(player, board, state) {
  const rows = state.deeds
    .filter(({ owner }) => owner === player.seat)
    .map((deed) => {
      const square = board.squares[deed.position];
      const label = [el("i.chip", { style: { "--colour": square.colour } }), square.name];
      return el(
        "li",
        {},
        button(label, () => openSquare(square, state), ".link"),
        el("span", {}, condition(deed)),
      );
    });
  openDialog(
    nameOf(player),
    el("p", {}, `Has ${dollars(player.cash)} in cash, and is worth ${dollars(player.worth)}.`),
    !player.out && el("p", {}, `Now on ${board.squares[player.position].name}.`),
    player.notes.map((note) => el("p", {}, note)),
    rows.length ? el("ul.ledger", {}, rows) : el("p.quiet", {}, "No properties."),
  );
}
