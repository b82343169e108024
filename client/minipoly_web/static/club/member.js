// A member's page: their rating through the season, and their record against each other member.

import { niceTicks } from "../game/chart.js";
import { request } from "../net/api.js";
import { openDialog } from "../page/dialog.js";
import { el, svg } from "../page/dom.js";
import { joined, msg, plural, tr } from "../page/i18n.js";
import { memberTools } from "./organiser.js";

const WIDTH = 340;
const HEIGHT = 140;
const PLOT = { left: 40, right: WIDTH - 8, top: 10, bottom: HEIGHT - 10 };

export function shownRating({ rating, uncertain }) {
  const title = tr("Uncertain: it rests on only a few games");
  return uncertain ? el("span.uncertain", { title }, `${rating}?`) : el("b", String(rating));
}

export async function openMember(club, id) {
  const member = await request(club.path(`/members/${id}?season=${club.page.season}`));
  const { name, games, wins, ratings, rivals, season } = member;
  const figures = joined([
    plural("{count} game", "{count} games", { count: games }),
    plural("{count} win", "{count} wins", { count: wins }),
  ]);
  openDialog(
    el("bdi", name),
    el("p", el("span.club-rating", shownRating(member)), msg("Season {season}: {figures}", { season, figures })),
    club.page.you.organiser && memberTools(club, member),
    ratings.length > 1 ? [ratingChart(ratings), rivalsTable(rivals)] : el("p.muted", msg("No rated games yet.")),
  );
}

function ratingChart(ratings) {
  const ticks = niceTicks(ratings, ratings[0]);
  const x = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / (ratings.length - 1);
  const y = (rating) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const axes = ticks.map((tick) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(tick), y2: y(tick) }),
    svg("text.end", { x: PLOT.left - 5, y: y(tick) + 4 }, String(tick)),
  ]);
  const line = svg("polyline", { points: ratings.map((rating, index) => [x(index), y(rating)]).join(" ") });
  const end = svg("circle", { cx: PLOT.right, cy: y(ratings.at(-1)), r: 4 });
  const label = tr("A chart of the rating, from {first} to {last}", { first: ratings[0], last: ratings.at(-1) });
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, axes, line, end);
  const count = ratings.length - 1;
  const caption = plural("Rating over the last {count} rated game", "Rating over the last {count} rated games", {
    count,
  });
  return el("figure.chart.club-chart", el("figcaption", caption), chart);
}

function rivalsTable(rivals) {
  const titles = [msg("Against"), msg("Ahead"), msg("Behind"), msg("Level")];
  const head = titles.map((title) => el("th", { scope: "col" }, title));
  const rows = rivals.map(({ name, ahead, behind, level }) =>
    el(
      "tr",
      el("th", { scope: "row" }, el("bdi", name)),
      [ahead, behind, level].map((count) => el("td", count)),
    ),
  );
  return rows.length > 0 && el("table.club-figures.rivals", el("thead", el("tr", head)), el("tbody", rows));
}
