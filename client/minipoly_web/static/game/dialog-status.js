// A dialog hides the action panel, so during a game each one carries what is being decided, and the clock.

import { onRefresh } from "../page/dialog.js";
import { el, redraw } from "../page/dom.js";
import { msg } from "../page/i18n.js";
import { countdown } from "./countdown.js";

/** `read` returns the `text` to show, and whether the user `isAsked` for something. */
export function showInDialogs(session, read) {
  const [line, clock] = [el("span.line"), countdown(session)];
  const node = el("div.dialog-status", line, clock.node);
  const draw = () => {
    node.hidden = !session.state.menu;
    if (node.hidden) return;
    const { text, isAsked } = read();
    const { paused } = session.state;
    redraw(line, [text, paused], () => [paused && [el("b", msg("PAUSED")), " · "], text]);
    node.classList.toggle("mine", isAsked);
    clock.draw();
  };
  const add = ({ target: dialog }) => {
    if (!dialog.matches(":modal")) return;
    dialog.prepend(node);
    onRefresh(dialog, draw);
  };
  document.addEventListener("dialogopen", add, { signal: session.signal });
}
