// The dialogs about one square and about one player. Both follow the game while they are open.

import { onRefresh, openDialog } from "../page/dialog.js";
import { button, el, redraw } from "../page/dom.js";
import { joined, money, msg, seatName, squareName, textOf, textsOf } from "../page/i18n.js";
import { colourChip } from "./art.js";
import { deedAt, groupOf } from "./groups.js";
import { nameAt, nameWithPiece, playerAt } from "./players.js";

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

/** `session.deedMoves`, if there is one, makes the part with what the user can do there. */
export function openSquare(square, session, currentState) {
  const [owner, here, group] = [el("b"), el("p.row"), el("ul.rows")];
  const details = el("ul.rows", textsOf(square, "details").map(detailRow));
  const moves = session.deedMoves?.(square);
  const about = el("p", textOf(square, "text"));
  const dialog = openDialog(squareName(square), moves?.node, el("p", owner), group, about, details, here);
  dialog.classList.add("deed");
  dialog.style.setProperty("--colour", square.colour);
  const neighbours = groupOf(square, session.board).filter((other) => other !== square);
  onRefresh(dialog, () => {
    const state = currentState();
    const [owned, players] = [ownership(square, state), playersOn(square, state)];
    moves?.draw();
    redraw(owner, owned, () => owned);
    redraw(group, state.deeds, () => neighbours.map((other) => holderRow(other, state)));
    redraw(here, players, () => players.length > 0 && [msg("Here now:"), players.map(nameWithPiece)]);
  });
}

function holderRow(square, state) {
  const holder = playerAt(state, deedAt(state, square.position)?.owner);
  return el(
    "li",
    el("span", colourChip(square), " ", squareName(square)),
    holder ? nameWithPiece(holder) : el("span", msg("for sale")),
  );
}

/** A line that ends in an amount, such as "With a hotel: $250", has the amount in a column of its own. */
function detailRow(line) {
  const words = el("span", line);
  return el("li", words, line.spans().at(-1)?.kind === "money" && el("b", words.lastChild));
}

export function openHoldings(seat, session, currentState) {
  const { board } = session;
  const body = el("div");
  const deedRow = (deed) => {
    const square = board.squares[deed.position];
    const link = button(
      [colourChip(square), squareName(square)],
      () => openSquare(square, session, currentState),
      ".link",
    );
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
