// Each player's chance of winning, turn by turn, with the turning points numbered on it.

import { el, svg } from "../page/dom.js";
import { msg, textOf, tr } from "../page/i18n.js";
import { replayAddress } from "../page/navigation.js";
import { seatColours } from "../table/art.js";
import { nameWithPiece } from "../table/players.js";

const SIZE = 1000; // Of the lines' own square, which is stretched to fit. Text and marks are laid over it.

export const percent = (chance) => Math.round(100 * chance);

export function chanceChart({ chances, moments }, state, code) {
  const across = (index) => index / Math.max(1, chances.length - 1);
  const lines = state.players.map(({ seat }) => {
    const points = chances.map((each, index) => [SIZE * across(index), SIZE * (1 - each.by_seat[seat])]);
    return svg("polyline", { ...seatColours(seat), points: points.join(" ") });
  });
  const label = tr("A chart of each player's chance of winning");
  const shape = { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", role: "img", "aria-label": label };
  const ticks = [100, 50, 0].map((tick) =>
    el("span.tick", { style: { top: `${100 - tick}%` } }, msg("{percent}%", { percent: tick })),
  );
  // The list below has the same links, with room for a finger.
  const marks = moments.map((moment, index) => {
    const next = chances.findIndex(({ seq }) => seq >= moment.seq);
    const style = {
      left: `${100 * across(next < 0 ? chances.length - 1 : next)}%`,
      top: `${100 * (1 - moment.after)}%`,
    };
    const link = { href: replayAddress(code, moment.seq), title: textOf(moment, "text"), tabindex: -1 };
    return el("a.moment-number", { ...seatColours(moment.seat), ...link, style, "aria-hidden": "true" }, index + 1);
  });
  return el(
    "figure.chances",
    el("figcaption", el("b", msg("Chance of winning")), state.players.map(nameWithPiece)),
    el("div.plot", ticks, svg("svg", shape, lines), marks),
    el("div.ends", el("span", msg("Start")), el("span", msg("Round {round}", { round: state.round }))),
  );
}
