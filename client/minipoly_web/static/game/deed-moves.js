// What the user can do with one of their own deeds, shown in that square's dialog.

import { button, el, redraw } from "../page/dom.js";
import { oneAtATime } from "../page/feedback.js";
import { money, msg, textOf } from "../page/i18n.js";
import { deedAt } from "../table/groups.js";
import { isToMove } from "../table/players.js";
import { Cooldown } from "./cooldown.js";
import { findMove, isLive, whyNot } from "./moves.js";
import { openPlan } from "./plan.js";

/** Returns a `node` and its `draw`. Each kind of step keeps its place, and says why when it cannot be taken. */
export function deedMoves(session, square) {
  const [steps, foot] = [el("div.steps"), el("div.row.spread")];
  const problem = el("p.problem", { role: "alert" });
  const show = (message) => redraw(problem, message, () => message);
  const cooldown = new Cooldown(steps);
  const take = (id) => oneAtATime(() => (show(null), findMove(session, id)?.send()), show);
  let lastIds;

  function draw() {
    const deed = deedAt(session.state, square.position);
    node.hidden = deed?.owner !== session.seat || session.state.status !== "playing" || !square.group;
    if (node.hidden) return;
    const rows = stepsFor(session, square, deed);
    redraw(steps, rows, () => rows.map((row, index) => stepButton(row, index, take(row.id))));
    if (lastIds !== (lastIds = rows.map(({ id }) => id).join())) cooldown.start();
    const [undo, plan] = [findMove(session, "undo"), findMove(session, "plan")];
    const canUndo = Boolean(undo?.facts.positions.includes(square.position));
    redraw(foot, [canUndo, plan?.id], () => [
      plan && button(msg("Plan several at once"), () => openPlan(session), ".link"),
      canUndo && button(msg("Undo"), take("undo"), ".link"),
    ]);
  }

  const node = el("div.deed-moves", steps, problem, foot);
  return { node, draw };
}

function stepsFor(session, square, deed) {
  const step = (action, title, otherwise) => {
    const id = `${action}:${square.position}`;
    const move = findMove(session, id);
    if (move) return { id, title, cost: move.cost };
    return { id, title, reason: whyNot(session, id) ?? reasonWithoutControls(session) ?? otherwise };
  };
  const mortgage = deed.mortgaged ? step("lift", msg("Lift the mortgage")) : step("mortgage", msg("Mortgage"));
  if (!square.house_cost) return [mortgage];
  const sellAll = findMove(session, `sell_all:${square.position}`);
  return [
    step("build", msg("Build"), isLive(session) && msg("You need the whole group.")),
    step("sell", msg("Sell a building"), !deed.level && msg("Nothing is built here.")),
    mortgage,
    ...(sellAll ? [{ id: sellAll.id, title: textOf(sellAll, "label"), cost: sellAll.cost }] : []),
  ];
}

/** Where the table is not live, the steps come with one's own menu. */
function reasonWithoutControls(session) {
  return isLive(session) || isToMove(session.state, session.seat) ? null : msg("Wait for your turn.");
}

function stepButton({ title, cost, reason }, index, onclick) {
  const isOffered = cost !== undefined;
  const amount = money(Math.abs(cost));
  const note = !isOffered
    ? reason || msg("Not now.")
    : cost > 0
      ? msg("Pay {amount}", { amount })
      : msg("Get {amount}", { amount });
  const attributes = { type: "button", "data-key": index, "data-cooldown": true, disabled: !isOffered, onclick };
  return el("button.step", attributes, el("b", title), el("small", note));
}
