// Draws the controls that the server lists for this person: all that they may do apart from answering the menu.

import { getSnapshot } from "../net/api.js";
import { takeSeat } from "../net/seats.js";
import { closeDialog, onRefresh, openDialog, refreshDialog } from "../page/dialog.js";
import { button, el, redraw } from "../page/dom.js";
import { oneAtATime } from "../page/feedback.js";
import { msg, textOf } from "../page/i18n.js";
import { openGame } from "../page/navigation.js";
import { playerAt } from "../table/players.js";
import { Cooldown } from "./cooldown.js";
import { fieldsForm, isAnswerable } from "./fields.js";
import { onShortcut } from "./keys.js";

/**
 * Returns a `node` with the server's notice and the urgent controls; `draw`, which takes a `controls` frame and says
 * whether the urgent ones changed; and `listIn`, which makes a list of the others for a dialog.
 */
export function controlsView(session) {
  let offered = [];
  const notice = el("p", { role: "status" });
  const urgent = buttonList(pick);

  function draw(frame) {
    offered = frame.controls.filter(isAnswerable);
    redraw(notice, textOf(frame, "notice"), () => textOf(frame, "notice"));
    refreshDialog();
    return urgent.draw(offered.filter((control) => control.urgent));
  }

  // A control that is withdrawn leaves a gap, so that no other moves into its place.
  function listIn(dialog) {
    const list = buttonList(pick);
    const listed = new Map();
    onRefresh(dialog, () => {
      for (const control of listed.values()) listed.set(control.id, { ...control, withdrawn: true });
      for (const control of offered) if (!control.urgent) listed.set(control.id, control);
      list.draw([...listed.values()]);
    });
    return list.node;
  }

  function pick(control) {
    const { board, seq } = session;
    closeDialog(); // First, or it would hide a refusal.
    if (!control.confirm && !control.fields?.length) return send(session, control, seq);
    const submit = (args) => send(session, control, seq, args).then(() => dialog.close());
    const form = fieldsForm(control, board, button(msg("Cancel"), closeDialog), submit);
    const dialog = openDialog(textOf(control, "label"), el("p", textOf(control, "confirm")), form);
    new Cooldown(form).start();
    form.querySelector("[data-first]").focus();
    onRefresh(dialog, () => offered.some(({ id }) => id === control.id) || closeDialog());
  }

  const withShortcut = (key) => urgent.node.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
  onShortcut(session.signal, ({ key, repeat }) => repeat || withShortcut(key)?.click());
  return { node: el("div.control-bar", notice, urgent.node), draw, listIn };
}

/** `seq` is the update that was on show when the control was picked. */
async function send({ act, seat, signal }, { id, opens }, seq, args) {
  const state = await act({ type: "control", id, args, seq });
  if (opens !== "next_game") return;
  await takeSeat((await getSnapshot(state.next_game)).game, playerAt(state, seat).name);
  if (!signal.aborted) openGame(state.next_game);
}

/** Buttons under their groups' titles. When they change, the focus stays with its control and a cooldown starts. */
function buttonList(onPick) {
  const node = el("div.stack");
  const cooldown = new Cooldown(node);
  const entry = (control) => controlButton(control, onPick);
  const group = ([title, members]) => [title && el("h3", textOf(members[0], "group")), members.map(entry)];
  const draw = (controls) => {
    const focused = node.querySelector(":focus")?.value;
    if (!redraw(node, controls, () => [...Map.groupBy(controls, (control) => control.group)].map(group))) return false;
    cooldown.start();
    [...node.children].find(({ value }) => focused && value === focused)?.focus();
    return true;
  };
  return { node, draw };
}

function controlButton(control, onPick) {
  const { id, urgent, shortcut, confirm, withdrawn } = control;
  const key = urgent && shortcut;
  const onclick = oneAtATime(() => onPick(control));
  return el(
    urgent ? "button.primary" : confirm ? "button.danger" : "button",
    { value: id, "data-cooldown": true, "data-withdrawn": withdrawn, "aria-keyshortcuts": key, onclick },
    key && el("kbd", { "aria-hidden": "true" }, key),
    el("span", textOf(control, "label")),
  );
}
