// The terms of a trade, as the user sees them: what they give and what they get, each `{cash, positions, cards}`.

import { el } from "../page/dom.js";
import { joined, money, msg, plural, squareName } from "../page/i18n.js";
import { emblem } from "../table/art.js";
import { deedAt, groupsCompleted } from "../table/groups.js";
import { nameAt } from "../table/players.js";

/** An offer from the user's side of the table. A counter-offer has the terms that stood `before` it. */
export function termsOf({ proposer, partner, give, take, instead_of: before }, seat) {
  if (proposer === seat) return { partner, give, take, before };
  return { partner: proposer, give: take, take: give, before: before && { give: before.take, take: before.give } };
}

/** A property as a small title deed. */
export function deedFace(square, state) {
  const isMortgaged = deedAt(state, square.position)?.mortgaged;
  return el(
    isMortgaged ? "span.deed-face.mortgaged" : "span.deed-face",
    { style: { "--colour": square.colour } },
    !square.colour && emblem(square.kind),
    el("span.name", squareName(square)),
    el("small", isMortgaged ? msg("mortgaged") : money(square.price)),
  );
}

export const jailCards = (count) => plural("{count} jail card", "{count} jail cards", { count });

function inWords({ cash, positions, cards }, board) {
  const things = positions.map((position) => squareName(board.squares[position]));
  if (cards.length) things.push(jailCards(cards.length));
  if (cash) things.push(money(cash));
  return things.length ? joined(things) : msg("nothing");
}

/** The whole trade in sentences, with what it would complete for each side. `interest` is the user's, if it is known. */
export function summaryOf({ partner, give, take }, session, interest = 0) {
  const { board, state, seat } = session;
  const [given, taken] = [inWords(give, board), inWords(take, board)];
  const player = nameAt(state, partner);
  const isMortgaged = (position) => deedAt(state, position)?.mortgaged;
  const mine = groupsCompleted(seat, take.positions, give.positions, session);
  const theirs = groupsCompleted(partner, give.positions, take.positions, session);
  return [
    el("p", msg("You give: {things}.", { things: given })),
    el("p", msg("You get: {things}.", { things: taken })),
    mine.map((group) => el("p.gain", msg("You would have the whole {group} group.", { group }))),
    theirs.map((group) => el("p.loss", msg("{player} would have the whole {group} group.", { player, group }))),
    interest > 0
      ? el("p", msg("You would owe the bank {amount} in mortgage interest at once.", { amount: money(interest) }))
      : [...give.positions, ...take.positions].some(isMortgaged) &&
        el("p", msg("Whoever gets a mortgaged deed pays its interest at once.")),
  ];
}
