// The time left for the standing menu, and for a game that has a limit.

import { el, setStyle } from "../page/dom.js";
import { tr, trPlural } from "../page/i18n.js";

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** Returns its `node`, which ticks by itself, and `draw` for when the menu has changed. */
export function countdown(session) {
  const time = el("span", { role: "timer" });
  const node = el("div.countdown", el("span.time-bar"), time);
  const limit = el("small.time-limit");
  const draw = () => {
    const count = Math.ceil((session.state.ends_at - session.socket.now()) / 60);
    limit.textContent =
      count > 0 ? trPlural("Last round in {count} minute", "Last round in {count} minutes", { count }) : "";
    const deadline = session.state.menu?.deadline;
    node.hidden = !deadline;
    if (!deadline) return;
    const left = Math.max(0, deadline - session.socket.now());
    setStyle(node, { "--left": Math.min(1, left / session.game.turn_seconds) });
    node.classList.toggle("urgent", left < URGENT_SECONDS);
    time.textContent = timeLeft(Math.ceil(left));
  };
  const timer = setInterval(draw, TICK_MS);
  session.signal.addEventListener("abort", () => clearInterval(timer));
  return { node: [node, limit], draw };
}

function timeLeft(seconds) {
  if (!seconds) return tr("Time is up");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours) return tr("{hours} h {minutes} min left", { hours, minutes });
  return tr("{time} left", { time: `${minutes}:${String(seconds % 60).padStart(2, "0")}` });
}
