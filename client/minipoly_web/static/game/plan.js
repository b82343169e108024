// All of the user's deeds at once: any mix of buildings, sales, mortgages and lifts, with the total shown first.

import { onRefresh, openSheet } from "../page/dialog.js";
import { button, el, fill, redraw } from "../page/dom.js";
import { form, labelledBox } from "../page/forms.js";
import { money, msg, plural, squareName, tr } from "../page/i18n.js";
import { HOTEL_LEVEL, buildings } from "../table/art.js";
import { deedAt, groupName, inGroups, restOfGroup } from "../table/groups.js";
import { playerAt } from "../table/players.js";
import { Cooldown } from "./cooldown.js";
import { fieldOf, findMove } from "./moves.js";

/** What the user has asked for, read against the control `plan` as it is now. */
class Plan {
  #session;
  #levels = new Map();
  #ticked = new Set(); // Such as "lift 5", so that a tick never turns into its opposite.

  constructor(session) {
    this.#session = session;
  }

  get move() {
    return findMove(this.#session, "plan");
  }

  /** The level that a street has, or undefined if it cannot be built on. */
  built(position) {
    return fieldOf(this.move, `level_${position}`)?.default;
  }

  level(position) {
    return this.#levels.get(position) ?? this.built(position);
  }

  setLevel(position, level) {
    if (level === this.built(position)) this.#levels.delete(position);
    else if (level >= 0 && level <= HOTEL_LEVEL) this.#levels.set(position, level);
  }

  isTicked(step, position) {
    return this.#ticked.has(`${step} ${position}`);
  }

  tick(step, position, on) {
    this.#ticked[on ? "add" : "delete"](`${step} ${position}`);
  }

  /** Starts again from a debt's `cheapest` way. */
  follow({ mortgage, sell }) {
    this.#levels.clear();
    this.#ticked = new Set(mortgage.map((position) => `mortgage ${position}`));
    for (const position of sell) this.setLevel(position, this.level(position) - 1);
  }

  /** The control's `args`, and the `cost` of them all, which is negative if they raise cash. */
  read() {
    const args = {};
    let cost = 0;
    for (const [position, level] of this.#levels) {
      const rise = level - this.built(position);
      if (!rise) continue;
      args[`level_${position}`] = level;
      cost += rise * (rise > 0 ? this.#session.board.squares[position].house_cost : this.move.facts.refunds[position]);
    }
    for (const step of ["mortgage", "lift"]) {
      for (const choice of fieldOf(this.move, step)?.choices ?? []) {
        if (!this.isTicked(step, choice.position)) continue;
        (args[step] ??= []).push(choice.id);
        cost += choice.cost;
      }
    }
    return { args, cost };
  }
}

export function openPlan(session) {
  const plan = new Plan(session);
  const [list, total] = [el("div.estate"), el("div.summary-lines", { role: "status" })];
  const submit = el("button.primary", { "data-cooldown": true }, msg("Carry out the plan"));
  const edit = (change) => {
    change();
    fill(node.querySelector(".problem"));
    draw();
  };
  const cheapest = button(msg("Cheapest way"), () => edit(() => plan.follow(ownDebt(session).cheapest)));
  const actions = el("div.actions", cheapest, submit);
  const cooldown = new Cooldown(actions);

  function draw() {
    const { state, seat, board } = session;
    const deeds = state.deeds.filter(({ owner }) => owner === seat);
    const groups = inGroups(board.squares.filter(({ position }) => deedAt(state, position)?.owner === seat));
    const isWhole = ([{ position }]) => plan.built(position) !== undefined;
    groups.sort((one, other) => isWhole(other) - isWhole(one));
    const { args, cost } = plan.read();
    redraw(list, [state.deeds, plan.move, args], () =>
      deeds.length ? groups.map((group) => groupCard(session, group, plan, edit)) : el("p", msg("No properties.")),
    );
    const lines = totalLines(session, cost, Object.keys(args).length > 0);
    redraw(total, lines, () => lines.map((line) => el("p", line)));
    submit.disabled = !Object.keys(args).length;
    cheapest.hidden = !ownDebt(session)?.cheapest;
  }

  const send = () => plan.move.send(plan.read().args).then(() => sheet.close());
  const node = form(send, list, total, actions);
  const sheet = openSheet(msg("My deeds"), node);
  onRefresh(sheet, () => {
    const before = total.textContent;
    draw();
    if (total.textContent !== before) cooldown.start();
  });
}

function ownDebt({ state: { menu }, seat }) {
  return menu?.kind === "debt" && menu.seat === seat ? menu.facts : null;
}

function totalLines(session, cost, hasSteps) {
  const [debt, { cash }] = [ownDebt(session), playerAt(session.state, session.seat)];
  const owed = debt ? [msg("You owe {amount}.", { amount: money(debt.amount) })] : [];
  return [...owed, hasSteps ? totalLine(cost, cash) : msg("You have {cash}.", { cash: money(cash) })];
}

function totalLine(cost, cash) {
  const [total, left] = [money(Math.abs(cost)), money(cash - cost)];
  if (cost > cash) return msg("That costs {total}, and you have only {cash}.", { total, cash: money(cash) });
  if (cost < 0) return msg("That raises {total}, and leaves you {cash}.", { total, cash: left });
  return msg("That costs {total}, and leaves you {cash}.", { total, cash: left });
}

function groupCard(session, group, plan, edit) {
  const [first] = group;
  const canBuild = plan.built(first.position) !== undefined;
  const isBare = group.every(({ position }) => !plan.level(position));
  const levelButton = (level) => {
    const attributes = {
      type: "button",
      "data-key": `${first.position} ${level}`,
      "aria-label": String(onEach(level)),
      "aria-pressed": String(group.every(({ position }) => plan.level(position) === level)),
      onclick: () => edit(() => group.forEach(({ position }) => plan.setLevel(position, level))),
    };
    return el("button", attributes, level === HOTEL_LEVEL ? buildings(level) : level);
  };
  const levels = Array.from({ length: HOTEL_LEVEL + 1 }, (_, level) => levelButton(level));
  return el(
    "fieldset.group",
    { style: { "--colour": first.colour } },
    el("legend", el("b", groupName(first)), " ", restOfGroup(first, session.seat, session)),
    canBuild && el("div.levels", el("small", msg("On each")), levels),
    group.map((square) =>
      el(
        "div.holding",
        el("span.name", squareName(square)),
        (isBare || plan.isTicked("mortgage", square.position)) && mortgageBox(square, plan, edit),
        canBuild && stepper(square, plan, edit),
      ),
    ),
  );
}

function onEach(count) {
  if (count === HOTEL_LEVEL) return msg("A hotel on each street");
  return plural("{count} house on each street", "{count} houses on each street", { count });
}

function stepper(square, plan, edit) {
  const { position } = square;
  const level = plan.level(position);
  const step = (by, sign, label) => {
    const onclick = () => edit(() => plan.setLevel(position, level + by));
    return el("button", { type: "button", "data-key": `${position}${sign}`, "aria-label": label, onclick }, sign);
  };
  const params = { square: squareName(square) };
  return el(
    level === plan.built(position) ? "span.stepper" : "span.stepper.changed",
    step(-1, "−", tr("One building less on {square}", params)),
    el("b", level === HOTEL_LEVEL ? [buildings(level), el("span.visually-hidden", msg("Hotel"))] : level),
    step(1, "+", tr("One building more on {square}", params)),
  );
}

function mortgageBox({ position }, plan, edit) {
  const choiceIn = (step) => fieldOf(plan.move, step)?.choices.find((choice) => choice.position === position);
  const step = ["mortgage", "lift"].find(choiceIn);
  if (!step) return null;
  const onchange = ({ target }) => edit(() => plan.tick(step, position, target.checked));
  const box = el("input", { type: "checkbox", "data-key": position, checked: plan.isTicked(step, position), onchange });
  const amount = money(Math.abs(choiceIn(step).cost));
  const label = step === "lift" ? msg("Lift for {amount}", { amount }) : msg("Mortgage for {amount}", { amount });
  return labelledBox(box, label);
}
