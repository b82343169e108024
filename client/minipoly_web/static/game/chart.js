// Each player's worth through the game, round by round.

import { el, svg } from "../page/dom.js";
import { briefest, money, msg, tr } from "../page/i18n.js";
import { seatColours, shape } from "../table/art.js";
import { playerAt } from "../table/players.js";

const WIDTH = 340;
const HEIGHT = 170;
const PLOT = { left: 46, right: WIDTH - 14, top: 12, bottom: HEIGHT - 22 };
const MARK = 16;

export function worthChart(updates) {
  const played = updates.map(({ state }) => state).filter(({ round }) => round > 0);
  // The start, then the last state of each round.
  const states = [played[0], ...new Map(played.map((state) => [state.round, state])).values()];
  const final = states.at(-1);
  const ticks = niceTicks(states.flatMap(({ players }) => players.map(({ worth }) => worth)));
  const x = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / (states.length - 1);
  const y = (worth) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (worth - ticks[0])) / (ticks.at(-1) - ticks[0]);

  const axes = [
    ticks.map((tick) => [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(tick), y2: y(tick) }),
      svg("text.end", { x: PLOT.left - 5, y: y(tick) + 4 }, briefest(money(tick))),
    ]),
    svg("text", { x: PLOT.left, y: HEIGHT - 3 }, msg("Start")),
    svg("text.end", { x: WIDTH - 4, y: HEIGHT - 3 }, msg("Round {round}", { round: final.round })),
  ];
  const lines = final.players.map(({ seat }) => {
    const points = states.map((state, index) => [x(index), y(playerAt(state, seat).worth)]);
    const last = states.findIndex((state) => playerAt(state, seat).out);
    return trace(seat, last < 0 ? points : points.slice(0, last + 1));
  });
  const label = tr("A chart of each player's worth by round");
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, axes, lines);
  return el("figure.chart", el("figcaption", msg("Worth through the game")), chart);
}

/** A line that ends in its player's piece. */
function trace(seat, points) {
  const [x, y] = points.at(-1);
  const box = { x: x - MARK * 0.4, y: y - MARK * 0.4, width: MARK * 0.8, height: MARK * 0.8 };
  const mark = [svg("circle", { cx: x, cy: y, r: MARK / 2 }), svg("svg", box, shape(seat))];
  return svg("g", seatColours(seat), svg("polyline", { points: points.join(" ") }), mark);
}

/** A few round numbers that span the values and `origin`. */
export function niceTicks(values, origin = 0) {
  const low = values.reduce((least, value) => Math.min(least, value), origin);
  const high = values.reduce((most, value) => Math.max(most, value), origin + 10);
  const magnitude = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = [1, 2, 5, 10].map((times) => times * magnitude).find((size) => (high - low) / size <= 5);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}
