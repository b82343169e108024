// Draws the controls that the server lists for this person: all that they may do apart from answering the menu.

import { getSnapshot } from "../net/api.js";
import { saveUnseated, takeSeat } from "../net/seats.js";
import { closeDialog, onRefresh, openDialog } from "../page/dialog.js";
import { button, el, redraw } from "../page/dom.js";
import { explain, oneAtATime, toast } from "../page/feedback.js";
import { msg, textOf } from "../page/i18n.js";
import { openGame } from "../page/navigation.js";
import { savedSeat } from "../page/saved.js";
import { playerAt } from "../table/players.js";
import { Cooldown } from "./cooldown.js";
import { fieldsForm, isAnswerable } from "./fields.js";
import { onShortcut } from "./keys.js";
import { hasOwnScreen } from "./moves.js";

/**
 * Returns a `node` with the server's notice and the urgent controls; `draw`, which follows `session.offered` and says
 * whether the urgent ones changed; `listIn`, which makes a list of the others for a dialog; and `others`, which has
 * them too, for a panel with room.
 */
export function controlsView(session) {
  let offered = [];
  const notice = el("p", { role: "status" });
  const urgent = buttonList(pick);
  const others = buttonList(pick);

  function draw() {
    const frame = session.offered;
    offered = frame.controls.filter((each) => isAnswerable(each) && !each.automatic && !hasOwnScreen(session, each));
    redraw(notice, textOf(frame, "notice"), () => textOf(frame, "notice"));
    notice.tabIndex = notice.scrollHeight > notice.clientHeight ? 0 : -1;
    others.draw(offered.filter((control) => !control.urgent));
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
  return { node: el("div.control-bar", notice, urgent.node), others: others.node, draw, listIn };
}

/** Another client may be first, so a refusal is no news. */
export function sendAutomatic(session) {
  for (const control of session.offered.controls)
    if (control.automatic) send(session, control, session.seq).catch(explain);
}

/** `seq` is the update that was on show when the control was picked. */
async function send(session, { id, opens }, seq, args) {
  const state = await session.act({ type: "control", id, args, seq });
  if (opens !== "next_game") return;
  await followTo(state.next_game, session.code, playerAt(state, session.seat)?.name);
  if (!session.signal.aborted) openGame(state.next_game, { watching: session.seat === null });
}

/** Someone who comes too late for a seat goes there all the same, to watch or to ask for one. */
async function followTo(next, code, name) {
  const { game } = await getSnapshot(next);
  if (!name) return saveUnseated(game, savedSeat(code).token, { host: true });
  await takeSeat(game, name, code).catch((error) => {
    if (error.code !== "game_full") throw error;
    toast(error.text);
  });
}

/** Buttons, with each group folded under its title. When they change, the focus stays with its control and a cooldown starts. */
function buttonList(onPick) {
  const node = el("div.stack");
  const cooldown = new Cooldown(node);
  const entry = (control) => controlButton(control, onPick);
  const opened = new Set();
  const group = ([title, members]) => {
    if (!title) return members.map(entry);
    const ontoggle = ({ target }) => (target.open ? opened.add(title) : opened.delete(title));
    const summary = el("summary", textOf(members[0], "group"));
    return el("details", { open: opened.has(title), ontoggle }, summary, el("div.stack", members.map(entry)));
  };
  const draw = (controls) => {
    if (!redraw(node, controls, () => [...Map.groupBy(controls, (control) => control.group)].map(group))) return false;
    cooldown.start();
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
    {
      value: id,
      "data-key": id,
      "data-cooldown": true,
      "data-withdrawn": withdrawn,
      "aria-keyshortcuts": key,
      onclick,
    },
    key && el("kbd", { "aria-hidden": "true" }, key),
    el("span", textOf(control, "label")),
  );
}
