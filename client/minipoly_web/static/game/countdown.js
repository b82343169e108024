// The time left: for a bid or a moment to build, or else for the standing menu; and for a game that has a limit.

import { el, setStyle } from "../page/dom.js";
import { tr, trPlural } from "../page/i18n.js";
import { playerAt } from "../table/players.js";

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** Returns its `node`, which ticks by itself, and `draw` for when the state has changed. */
export function countdown(session) {
  const time = el("span", { role: "timer" });
  const node = el("div.countdown", el("span.time-bar"), time);
  const limit = el("small.time-limit");
  const draw = () => {
    const count = Math.ceil((session.state.ends_at - session.socket.now()) / 60);
    limit.textContent =
      count > 0 ? trPlural("Last round in {count} minute", "Last round in {count} minutes", { count }) : "";
    const clock = runningClock(session);
    node.hidden = !clock;
    if (!clock) return;
    const left = Math.max(0, clock.ends - session.socket.now());
    setStyle(node, { "--left": Math.min(1, left / clock.seconds) });
    node.classList.toggle("urgent", clock.kind !== "moment" && left < URGENT_SECONDS);
    time.textContent = timeLeft(clock.kind, Math.ceil(left));
  };
  const timer = setInterval(draw, TICK_MS);
  session.signal.addEventListener("abort", () => clearInterval(timer));
  return { node: [node, limit], draw };
}

/** A moment holds up only a computer. */
function runningClock({ state, game, socket }) {
  const { menu, countdown: short } = state;
  if (!menu || state.paused) return null;
  if (short?.kind === "auction") return short;
  if (short?.kind === "moment" && short.ends > socket.now() && playerAt(state, menu.seat).autopilot) return short;
  return menu.deadline && { ends: menu.deadline, seconds: game.turn_seconds };
}

function timeLeft(kind, seconds) {
  if (!seconds) return tr("Time is up");
  if (kind === "auction") return tr("Sold in {seconds} s", { seconds });
  if (kind === "moment") return tr("Rolls in {seconds} s", { seconds });
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours) return tr("{hours} h {minutes} min left", { hours, minutes });
  return tr("{time} left", { time: `${minutes}:${String(seconds % 60).padStart(2, "0")}` });
}
