// A season's league table, and what it counts.

import { openDialog } from "../page/dialog.js";
import { button, el, redraw } from "../page/dom.js";
import { explain, oneAtATime, toast } from "../page/feedback.js";
import { select } from "../page/forms.js";
import { date, msg, textsOf, tr } from "../page/i18n.js";
import { openMember, shownRating } from "./member.js";
import { openInvitation } from "./sharing.js";
import { shortList } from "./short-list.js";

const ROWS_AT_FIRST = 12;

export function standingsCard({ club }) {
  const [picker, table] = [el("div"), el("div")];
  const { shown, showAll } = shortList(ROWS_AT_FIRST, draw);
  function draw() {
    const { standings, seasons, season, you } = club.page;
    redraw(picker, [seasons, season], () => seasons.length > 1 && seasonPicker(club));
    const rows = shown(ranked(standings), ({ id }) => id === you.member);
    const count = standings.length;
    redraw(table, [rows, count, you.member], () => [
      count ? leagueTable(club, rows) : el("p.muted", msg("The club has no members yet.")),
      count === 1 &&
        you.member !== null &&
        button(msg("Invite your friends"), () => openInvitation(club), ".primary.wide"),
      rows.length < count && button(msg("Show all {count} members", { count }), showAll, ".link"),
    ]);
  }
  const explainRatings = () => {
    const paragraphs = textsOf(club.page, "rating_rules").map((text) => el("p", text));
    openDialog(msg("What is rated"), paragraphs);
  };
  const head = el("div.row.spread", el("h2", msg("Standings")), button(msg("What is rated"), explainRatings, ".link"));
  return { node: el("section.card.club-standings", { "aria-label": tr("Standings") }, head, picker, table), draw };
}

/** Those who have not played come last, with no rank. */
function ranked(standings) {
  const played = standings.filter(({ games }) => games).map((each, index) => ({ ...each, rank: index + 1 }));
  return [...played, ...standings.filter(({ games }) => !games)];
}

function leagueTable(club, standings) {
  const titles = ["#", msg("Member"), msg("Games"), msg("Wins"), msg("Rating")];
  const rows = standings.map((each) => {
    const open = oneAtATime(() => openMember(club, each.id));
    return el(
      each.id === club.page.you.member ? "tr.you" : "tr",
      el("td", each.rank),
      el("th", { scope: "row" }, button(el("bdi", each.name), open, ".link")),
      [each.games, each.wins, shownRating(each)].map((figure) => el("td", figure)),
    );
  });
  const head = titles.map((title) => el("th", { scope: "col" }, title));
  return el("table.club-figures", el("thead", el("tr", head)), el("tbody", rows));
}

function seasonPicker(club) {
  const { seasons, season } = club.page;
  const day = (time) => date(time, { dateStyle: "medium" });
  const label = ({ number, began, ended }) =>
    ended
      ? tr("Season {number}: {began} to {ended}", { number, began: day(began), ended: day(ended) })
      : tr("Season {number}: since {began}", { number, began: day(began) });
  const onchange = ({ target }) => {
    club.season = Number(target.value) === seasons.length ? null : Number(target.value);
    club.refresh().catch((error) => toast(explain(error)));
  };
  const choices = seasons.map((each) => [each.number, label(each)]).reverse();
  return select({ "aria-label": tr("Season"), onchange }, choices, season);
}
