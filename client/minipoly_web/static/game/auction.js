// A live auction, where everyone bids at once. It looks the same whoever has the standing menu.

import { el, redraw } from "../page/dom.js";
import { oneAtATime, toast } from "../page/feedback.js";
import { wholeNumber } from "../page/forms.js";
import { money, msg, tr } from "../page/i18n.js";
import { nameWithPiece, playerAt } from "../table/players.js";
import { Cooldown } from "./cooldown.js";
import { findMove, whyNot } from "./moves.js";

/** Returns its `node`, and `draw` for when the state or the controls have changed. No button ever moves. */
export function auctionView(session) {
  const send = (id, args) => {
    toast(null);
    return findMove(session, id)?.send(args);
  };
  const least = () => session.state.menu.facts.least;
  const [price, bidders, standing] = [el("span"), el("p.bidders"), el("p.standing", { role: "status" })];
  const bid = actionButton("b", price, () => send("bid", { amount: least() }));
  const dropOut = actionButton("d", msg("Drop out"), () => send("drop_out"));
  const more = higherBidForm((amount) => send("bid", { amount }));
  bid.classList.add("primary");
  const [bidSlot, dropSlot] = [el("div", bid), el("div", dropOut)];
  const priceCooldown = new Cooldown(bidSlot);
  new Cooldown(dropSlot).start();

  function draw() {
    const { state, seat } = session;
    const stillIn = state.menu.facts.bidders.map((each) => playerAt(state, each));
    redraw(bidders, stillIn, () => [el("span", msg("Still bidding:")), stillIn.map(nameWithPiece)]);
    if (redraw(price, least(), () => msg("Bid {bid}", { bid: money(least()) }))) priceCooldown.start();
    bid.disabled = more.submit.disabled = !findMove(session, "bid");
    dropOut.disabled = !findMove(session, "drop_out");
    const reason = whyNot(session, "drop_out");
    redraw(standing, reason, () => reason);
    actions.hidden = seat === null || playerAt(state, seat).out;
  }

  const actions = el("div.bidding", bidSlot, more.node, dropSlot);
  return { node: el("div.auction", bidders, standing, actions), draw };
}

function actionButton(key, label, work) {
  const attributes = { type: "button", "data-cooldown": true, "aria-keyshortcuts": key, onclick: oneAtATime(work) };
  return el("button", attributes, el("kbd", { "aria-hidden": "true" }, key), label);
}

/** What is typed stays while others bid. */
function higherBidForm(send) {
  const names = { "aria-label": tr("A higher bid"), placeholder: tr("Other") };
  const input = el("input", { type: "number", inputmode: "numeric", required: true, min: 1, ...names });
  const submit = el("button", { "aria-label": tr("Bid that amount") }, msg("Bid"));
  const onsubmit = oneAtATime(async () => {
    await send(wholeNumber(input));
    input.value = "";
    input.blur();
  });
  return { node: el("form.joined", { onsubmit }, input, submit), submit };
}
