// The standing offers of a live game: a button for each that concerns the user, and the screen that answers one.

import { onRefresh, openSheet } from "../page/dialog.js";
import { el, redraw } from "../page/dom.js";
import { oneAtATime } from "../page/feedback.js";
import { money, msg } from "../page/i18n.js";
import { piece } from "../table/art.js";
import { restOfGroup } from "../table/groups.js";
import { nameAt } from "../table/players.js";
import { Cooldown } from "./cooldown.js";
import { findMove, whyNot } from "./moves.js";
import { deedFace, jailCards, summaryOf, termsOf } from "./terms.js";
import { openCounter } from "./trade.js";

export const offersTo = (state, seat) => (state.offers ?? []).filter(({ partner }) => partner === seat);

/** Returns its `node` and `draw`. These buttons only open an offer, so none of them is a risk to press. */
export function offerList(session) {
  const node = el("div.offers");
  const entry = (offer, index) => {
    const isIncoming = offer.partner === session.seat;
    const key = isIncoming && index === 0 && "o";
    const attributes = { type: "button", "data-key": offer.id, "aria-keyshortcuts": key };
    return el(
      isIncoming ? "button.incoming" : "button",
      { ...attributes, onclick: () => openOffer(session, offer) },
      key && el("kbd", { "aria-hidden": "true" }, key),
      piece(termsOf(offer, session.seat).partner),
      el("span", titleOf(offer, session)),
    );
  };
  const draw = () => {
    const { state, seat } = session;
    const offers = [...offersTo(state, seat), ...(state.offers ?? []).filter(({ proposer }) => proposer === seat)];
    redraw(node, offers, () => offers.map(entry));
  };
  return { node, draw };
}

function titleOf(offer, { state, seat }) {
  const player = nameAt(state, termsOf(offer, seat).partner);
  if (offer.proposer === seat) return msg("Your offer to {player}", { player });
  return offer.instead_of ? msg("Counter-offer from {player}", { player }) : msg("Offer from {player}", { player });
}

/** It stays open if the offer goes, so that a press that was meant for it lands on nothing else. */
function openOffer(session, offer) {
  const terms = termsOf(offer, session.seat);
  const [sides, summary] = [el("div.sides"), el("div.summary-lines", { role: "status", tabindex: 0 })];
  const problem = el("p.problem", { role: "alert" });
  const show = (message) => redraw(problem, message, () => message);
  const answer = (action, label, work = (move) => move.send().then(() => sheet.close())) => {
    const id = `${action}:${offer.id}`;
    const onclick = oneAtATime(() => work(findMove(session, id)), show);
    return el(action === "accept" ? "button.primary" : "button", { value: id, "data-cooldown": true, onclick }, label);
  };
  const answers =
    offer.proposer === session.seat
      ? [answer("withdraw", msg("Withdraw the offer"))]
      : [
          answer("accept", msg("Accept")),
          answer("counter", msg("Counter"), ({ id }) => openCounter(session, offer, id)),
          answer("decline", msg("Decline")),
        ];
  const actions = el("div.actions", answers);
  const sheet = openSheet(titleOf(offer, session), el("div", sides, summary, problem, actions));
  new Cooldown(actions).start();
  onRefresh(sheet, () => {
    const { state } = session;
    for (const each of answers) each.disabled = !findMove(session, each.value);
    const stands = state.offers?.some(({ id }) => id === offer.id);
    show(
      stands ? answers.map(({ value }) => whyNot(session, value)).find(Boolean) : msg("This offer no longer stands."),
    );
    if (!stands) return;
    const interest = findMove(session, `accept:${offer.id}`)?.facts.interest;
    redraw(sides, state.deeds, () => ["give", "take"].map((side) => sideCard(session, terms, side)));
    redraw(summary, [state.deeds, interest], () => summaryOf(terms, session, interest));
  });
}

/** One side of an offer. What a counter-offer added or took out is marked. */
function sideCard(session, terms, side) {
  const { board, state } = session;
  const [now, before] = [terms[side], terms.before?.[side] ?? terms[side]];
  const holder = side === "give" ? session.seat : terms.partner;
  const deed = (position) => {
    const square = board.squares[position];
    const face = marked(deedFace(square, state), now.positions.includes(position), before.positions.includes(position));
    return [face, restOfGroup(square, holder, session)];
  };
  const amount = (inWords, count, earlier) => {
    const face = (each) => el("span.deed-face.plain", el("span.name", inWords(each)));
    if (count === earlier) return count > 0 && marked(face(count), true, true);
    return [count > 0 && marked(face(count), true, false), earlier > 0 && marked(face(earlier), false, true)];
  };
  const things = el(
    "div.goods",
    { tabindex: 0 },
    amount(money, now.cash, before.cash),
    [...new Set([...now.positions, ...before.positions])].map(deed),
    amount(jailCards, now.cards.length, before.cards.length),
  );
  if (!things.children.length) things.append(el("small", msg("nothing")));
  return el("fieldset.trade-side", el("legend", side === "give" ? msg("You give") : msg("You get")), things);
}

function marked(face, isIn, wasIn) {
  if (isIn && wasIn) return el("div.good", face);
  face.append(el("span.badge", isIn ? msg("New") : msg("Taken out")));
  return el(isIn ? "ins.good" : "del.good", face);
}
