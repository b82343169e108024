// The dialogs about one square and about one player. Both follow the game while they are open.

import { onRefresh, openDialog } from "../page/dialog.js";
import { button, el, redraw } from "../page/dom.js";
import { joined, money, msg, seatName, squareName, textOf, textsOf } from "../page/i18n.js";
import { colourChip } from "./art.js";
import { nameAt, nameWithPiece, playerAt } from "./players.js";

export function deedAt(state, position) {
  return state.deeds.find((deed) => deed.position === position);
}

function condition(deed) {
  if (deed.mortgaged) return msg("mortgaged");
  const rent = textOf(deed, "rent");
  return joined([deed.level_label && textOf(deed, "level_label"), msg("rent {rent}", { rent })].filter(Boolean));
}

/** Who owns a square or what it costs, in a line. Null for a square that cannot be owned. */
export function ownership(square, state) {
  const deed = deedAt(state, square.position);
  if (deed) return joined([msg("Owned by {player}", { player: nameAt(state, deed.owner) }), condition(deed)]);
  return square.price === null ? null : msg("For sale at {price}", { price: money(square.price) });
}

export function playersOn(square, state) {
  return state.players.filter(({ position, out }) => position === square.position && !out);
}

export function openSquare(square, currentState) {
  const [owner, here] = [el("b"), el("p.row")];
  const details = el("ul.rows", textsOf(square, "details").map(detailRow));
  const dialog = openDialog(squareName(square), el("p", owner), el("p", textOf(square, "text")), details, here);
  dialog.classList.add("deed");
  dialog.style.setProperty("--colour", square.colour);
  onRefresh(dialog, () => {
    const [owned, players] = [ownership(square, currentState()), playersOn(square, currentState())];
    redraw(owner, owned, () => owned);
    redraw(here, players, () => players.length > 0 && [msg("Here now:"), players.map(nameWithPiece)]);
  });
}

/** A line that ends in an amount, such as "With a hotel: $250", has the amount in a column of its own. */
function detailRow(line) {
  const words = el("span", line);
  return el("li", words, line.spans().at(-1)?.kind === "money" && el("b", words.lastChild));
}

export function openHoldings(seat, board, currentState) {
  const body = el("div");
  const deedRow = (deed) => {
    const square = board.squares[deed.position];
    const link = button([colourChip(square), squareName(square)], () => openSquare(square, currentState), ".link");
    return el("li", link, el("span", condition(deed)));
  };
  const dialog = openDialog(seatName(playerAt(currentState(), seat)), body);
  onRefresh(dialog, () => {
    const player = playerAt(currentState(), seat);
    if (!player) return dialog.close();
    const deeds = currentState().deeds.filter(({ owner }) => owner === seat);
    const [cash, worth] = [money(player.cash), money(player.worth)];
    redraw(body, [player, deeds], () => [
      el("p", msg("Has {cash} in cash, and is worth {worth}.", { cash, worth })),
      !player.out && el("p", msg("Now on {square}.", { square: squareName(board.squares[player.position]) })),
      textsOf(player, "notes").map((note) => el("p", note)),
      deeds.length ? el("ul.rows", deeds.map(deedRow)) : el("p.muted", msg("No properties.")),
    ]);
  });
}
