// The trade screen: both sides at once, and a summary before sending. It serves live offers and the menu's alike.

import { onRefresh, openSheet } from "../page/dialog.js";
import { el, fill, redraw } from "../page/dom.js";
import { form, wholeNumber } from "../page/forms.js";
import { joined, money, msg, seatName, squareName, textOf, tr } from "../page/i18n.js";
import { groupName, inGroups, restOfGroup } from "../table/groups.js";
import { nameAt, nameWithPiece, playerAt } from "../table/players.js";
import { Cooldown } from "./cooldown.js";
import { fieldOf, findMove, whyNot } from "./moves.js";
import { deedFace, summaryOf, termsOf } from "./terms.js";

const SIDES = ["give", "take"];

/** What the user has put together for one partner. It is kept in the session until it is sent. */
class Draft {
  /** The last move that could send it, whose fields say what may be traded. */
  form = null;

  /** `counter` is the id of the move that would answer an offer with this draft, which starts from its `terms`. */
  constructor(partner, counter = null, terms = null) {
    Object.assign(this, { partner, counter });
    for (const side of SIDES) {
      const { cash = 0, positions = [], cards = [] } = terms?.[side] ?? {};
      this[side] = { cash, ids: new Set([...positions.map(String), ...cards]) };
    }
  }

  /** Once the offer that it answers is gone, it is an offer like any other. */
  get moveIds() {
    return [this.counter, `offer:${this.partner}`].filter(Boolean);
  }

  choices(side) {
    return fieldOf(this.form, side)?.choices ?? [];
  }

  chosen(side) {
    return this.choices(side).filter(({ id }) => this[side].ids.has(id));
  }

  /** The positions that were chosen, and can no longer be traded. */
  get lost() {
    const isLost = (side, id) => /^\d+$/.test(id) && !this.choices(side).some((choice) => choice.id === id);
    return this.form ? SIDES.flatMap((side) => [...this[side].ids].filter((id) => isLost(side, id))).map(Number) : [];
  }

  get terms() {
    const bundle = (side) => ({
      cash: fieldOf(this.form, `${side}_cash`) ? this[side].cash : 0,
      positions: this.chosen(side).flatMap(({ position }) => position ?? []),
      cards: this.chosen(side).filter((choice) => !isDeed(choice)),
    });
    return { partner: this.partner, give: bundle("give"), take: bundle("take") };
  }

  get args() {
    const values = SIDES.flatMap((side) => [
      [side, this.chosen(side).map(({ id }) => id)],
      [`${side}_cash`, this[side].cash],
    ]);
    return Object.fromEntries(values.filter(([name]) => fieldOf(this.form, name)));
  }
}

const isDeed = ({ position }) => Number.isInteger(position);
const partnersIn = ({ state, seat }) => state.players.filter((player) => !player.out && player.seat !== seat);

/** Opens the draft for a partner: by default, the one that was last worked on. */
export function openTrade(session, partner = null) {
  const seats = partnersIn(session).map(({ seat }) => seat);
  const last = [...session.drafts.keys()].findLast((seat) => seats.includes(seat));
  const seat = partner ?? last ?? seats[0];
  openDraft(session, session.drafts.get(seat) ?? new Draft(seat));
}

/** `moveId` answers the `offer`. A draft for the same partner is kept beside this one. */
export function openCounter(session, offer, moveId) {
  const terms = termsOf(offer, session.seat);
  const key = JSON.stringify([moveId, terms]);
  openDraft(session, session.drafts.get(key) ?? new Draft(terms.partner, moveId, terms), key);
}

function openDraft(session, draft, key = draft.partner) {
  session.drafts.delete(key);
  session.drafts.set(key, draft);
  const currentMove = () => draft.moveIds.map((id) => findMove(session, id)).find(Boolean);
  const [partners, summary] = [el("div.partners"), el("div.summary-lines", { role: "status", tabindex: 0 })];
  const submit = el("button.primary", { "data-cooldown": true }, msg("Send the offer"));
  const actions = el("div.actions", submit);
  const cooldown = new Cooldown(actions);
  const edited = () => {
    fill(node.querySelector(".problem"));
    draw();
  };
  const columns = SIDES.map((side) => sideColumn(session, draft, side, edited));

  function draw() {
    const move = currentMove();
    draft.form = move ?? draft.form;
    submit.disabled = !move;
    if (!draft.counter) drawPartners(partners, session, draft);
    for (const column of columns) column.draw();
    const obstacles = obstaclesTo(session, draft, move);
    const lines = [summaryOf(draft.terms, session), obstacles.map((line) => el("p.loss", line))];
    return redraw(summary, el("div", lines).textContent, () => lines);
  }

  const send = async () => {
    const { menu } = await currentMove().send(draft.args);
    if (menu?.kind === "draft" && menu.seat === session.seat) return; // The menu changed before the offer got there.
    session.drafts.delete(key);
    sheet.close();
  };
  const node = form(
    send,
    partners,
    el(
      "div.sides",
      columns.map((column) => column.node),
    ),
    summary,
    actions,
  );
  const player = nameAt(session.state, draft.partner);
  const title = draft.counter ? msg("Counter-offer to {player}", { player }) : msg("Trade with {player}", { player });
  const sheet = openSheet(title, node);
  onRefresh(sheet, () => draw() && cooldown.start());
  partners.querySelector("[aria-pressed=true]")?.focus();
}

function obstaclesTo(session, draft, move) {
  const partner = playerAt(session.state, draft.partner);
  if (partner.out) return [msg("{player} is out of the game.", { player: seatName(partner) })];
  if (!move)
    return [whyNot(session, `offer:${draft.partner}`) ?? msg("This cannot be sent just now. It is kept for later.")];
  const squares = joined(draft.lost.map((position) => squareName(session.board.squares[position])));
  return draft.lost.length ? [msg("Left out, since it can no longer be traded: {squares}.", { squares })] : [];
}

function drawPartners(node, session, draft) {
  const players = partnersIn(session);
  const choice = (player) => {
    const pressed = String(player.seat === draft.partner);
    const onclick = () => openTrade(session, player.seat);
    return el(
      "button",
      { type: "button", "data-key": player.seat, "aria-pressed": pressed, onclick },
      nameWithPiece(player),
    );
  };
  const hasChoice = players.some(({ seat }) => seat !== draft.partner);
  redraw(node, players.map(seatName), () => hasChoice && players.map(choice));
}

function sideColumn(session, draft, side, edited) {
  const seat = side === "give" ? session.seat : draft.partner;
  const oninput = () => {
    draft[side].cash = Math.max(0, wholeNumber(cash) || Math.trunc(cash.valueAsNumber || 0));
    edited();
  };
  const onkeydown = (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault();
  const label = side === "give" ? tr("Cash that you give") : tr("Cash that you get");
  const value = draft[side].cash || null;
  const cash = el("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    placeholder: 0,
    "aria-label": label,
    value,
    oninput,
  });
  const [means, list] = [el("small"), el("div.goods")];

  const item = (choice, face) => {
    const onchange = ({ target }) => {
      draft[side].ids[target.checked ? "add" : "delete"](choice.id);
      edited();
    };
    const checked = draft[side].ids.has(choice.id);
    return el(
      "label.good",
      el("input", { type: "checkbox", value: choice.id, "data-key": choice.id, checked, onchange }),
      face,
    );
  };
  const draw = () => {
    const has = money(playerAt(session.state, seat).cash);
    fill(means, msg("Cash, of {cash}", { cash: has }));
    cash.disabled = !fieldOf(draft.form, `${side}_cash`);
    redraw(list, [draft.choices(side), session.state.deeds], () => goods(session, draft.choices(side), seat, item));
  };
  const legend = el("legend", side === "give" ? msg("You give") : msg("You get"));
  return { node: el("fieldset.trade-side", { onkeydown }, legend, el("div.cash-row", means, cash), list), draw };
}

function goods(session, choices, seat, item) {
  if (!choices.length) return el("small", msg("No deeds to trade."));
  const deeds = new Map(choices.filter(isDeed).map((choice) => [session.board.squares[choice.position], choice]));
  const groups = inGroups([...deeds.keys()]).map((group) => [
    el("p.group-line", el("b", groupName(group[0])), " ", restOfGroup(group[0], seat, session)),
    group.map((square) => item(deeds.get(square), deedFace(square, session.state))),
  ]);
  const cards = choices.filter((choice) => !isDeed(choice));
  return [groups, cards.map((card) => item(card, el("span.deed-face", textOf(card, "label"))))];
}
