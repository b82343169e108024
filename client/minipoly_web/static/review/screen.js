// How a finished game was won: the chances, the moments that moved them, luck beside choices, and the figures.

import { gamePath, getSnapshot, requestWithRetries } from "../net/api.js";
import { el, fill, sleep } from "../page/dom.js";
import { msg, plural, shortMoney, textOf, tr, useBoard } from "../page/i18n.js";
import { pageHeader } from "../page/layout.js";
import { gameAddress, replayAddress } from "../page/navigation.js";
import { piece, seatColours } from "../table/art.js";
import { nameAt, nameWithPiece, playerAt } from "../table/players.js";
import { chanceChart, percent } from "./chart.js";

const POLL_MS = 400;

export async function showReview(screen, code, signal) {
  const title = tr("Review of {code}", { code });
  document.title = `${title} · minipoly`;
  const back = el("a.button", { href: gameAddress(code) }, msg("Back to the game"));
  const header = pageHeader(title, el("a.button", { href: replayAddress(code) }, msg("Replay")), back);
  const bar = el("progress", { max: 1, value: 0 });
  fill(screen, header, el("main.narrow", el("label.card.reviewing", msg("Working out how the game was won…"), bar)));
  const [review, { state, board }] = await Promise.all([fetchReview(code, bar, signal), getSnapshot(code)]);
  if (signal.aborted) return;
  useBoard(board);
  fill(screen, header, reviewPage(review, state, code));
}

async function fetchReview(code, bar, signal) {
  for (;;) {
    const reply = await requestWithRetries(`${gamePath(code)}/review`);
    if (!("progress" in reply) || signal.aborted) return reply;
    bar.value = reply.progress;
    await sleep(POLL_MS);
  }
}

function reviewPage(review, state, code) {
  const entry = (title, remark, mark) => remark && remarkLink(title, remark, mark ?? piece(remark.seat), state, code);
  const number = (moment, index) => el("span.moment-number", seatColours(moment.seat), index + 1);
  const moments = review.moments.map((moment, index) => entry(msg("Turning point"), moment, number(moment, index)));
  const decisions = review.players.flatMap(({ best, worst }) => [
    entry(msg("Best decision"), best),
    entry(msg("Worst decision"), worst),
  ]);
  const records = [entry(msg("Best property"), review.best_property), entry(msg("Best trade"), review.best_trade)];
  const story = el(
    "section.card",
    el("h2", textOf(state.result, "text")),
    review.notice ? el("p", textOf(review, "notice")) : chanceChart(review, state, code),
    el("ol.remarks", moments),
  );
  const side = [
    review.players.length > 0 && figures(review, state),
    listCard(msg("Decisions"), decisions),
    listCard(msg("To boast of"), records),
  ];
  return el("main.review", story, el("div.stack", side));
}

function listCard(title, entries) {
  return entries.some(Boolean) && el("section.card", el("h3", title), el("ul.remarks", entries));
}

function remarkLink(title, remark, mark, state, code) {
  const heading = el("small", msg("{title}, round {round}:", { title, round: remark.round }));
  const words = el("span.words", heading, el("span", textOf(remark, "text")), el("b", effect(remark, state)));
  return el("li", el("a", { href: replayAddress(code, remark.seq) }, mark, words));
}

function effect({ seat, before, after, worth }, state) {
  if (before !== undefined) {
    const params = { player: nameAt(state, seat), before: percent(before), after: percent(after) };
    return msg("{player}: from {before}% to {after}%.", params);
  }
  if (worth === undefined) return null;
  const count = percent(Math.abs(worth));
  return worth > 0
    ? plural("It gained {count} point.", "It gained {count} points.", { count })
    : plural("It cost {count} point.", "It cost {count} points.", { count });
}

function figures({ players, chances }, state) {
  const hasChances = chances.length > 0;
  const headings = [...(hasChances ? [msg("Dice"), msg("Choices")] : []), msg("Rent in"), msg("Rent out")];
  const column = (heading) => el("th", { scope: "col" }, heading);
  const rows = players.map(({ seat, luck, choices, rent_earned: earned, rent_paid: paid }) =>
    el(
      "tr",
      el("th", { scope: "row" }, nameWithPiece(playerAt(state, seat))),
      hasChances && [luck, choices].map(swingCell),
      [earned, paid].map((amount) => el("td", shortMoney(amount))),
    ),
  );
  return el(
    "section.card",
    el("h3", hasChances ? msg("Luck and play") : msg("Rent")),
    el("table", el("thead", el("tr", el("td"), headings.map(column))), el("tbody", rows)),
    hasChances && el("small", msg("Dice and Choices: the points of winning chance that each gave or took.")),
  );
}

function swingCell(swing) {
  const points = percent(swing);
  return points ? el(points > 0 ? "td.up" : "td.down", points > 0 ? `+${points}` : `−${-points}`) : el("td", "0");
}
