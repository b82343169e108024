// The club's past games, newest first. Each opens in the replay, for as long as the server keeps it.

import { apiAddress, request } from "../net/api.js";
import { button, el, fill, redraw } from "../page/dom.js";
import { explain, oneAtATime } from "../page/feedback.js";
import { date, joined, msg, tr } from "../page/i18n.js";
import { replayAddress } from "../page/navigation.js";
import { confirmThen } from "./confirm.js";

const ROWS_AT_ONCE = 8;

export function historyCard(session) {
  const { club } = session;
  const [list, download] = [el("div"), el("span")];
  let loadedFor = null;

  const fetchPage = async (cursor) => {
    const { games, next } = await request(club.path(`/games?limit=${ROWS_AT_ONCE}&cursor=${cursor}`));
    const showMore = async () => more.replaceWith(await fetchPage(next));
    const more = next && button(msg("Show more"), oneAtATime(showMore), ".link");
    const rows = games.map((game) => gameRow(session, game));
    return el("div", rows.length ? el("ul.club-rows", rows) : el("p.muted", msg("No game has finished yet.")), more);
  };

  /** The list is fetched again only when a game has ended or been struck, or a name in it may have changed. */
  async function draw() {
    const { games, standings, you } = club.page;
    const href = apiAddress(club.path("/results.csv")).href;
    redraw(download, games > 0 && href, () => games > 0 && el("a", { href, download: true }, msg("Download as CSV")));
    // An organiser's own strike redraws just its row, so that they keep their place in the list.
    const counted = !you.organiser && standings.reduce((sum, each) => sum + each.games, 0);
    const key = JSON.stringify([games, counted, standings.map(({ name }) => name).sort()]);
    if (key === loadedFor) return;
    loadedFor = key;
    try {
      const page = await fetchPage("");
      if (key === loadedFor) fill(list, page);
    } catch (error) {
      fill(list, el("p.muted", explain(error)));
      loadedFor = null;
    }
  }
  const head = el("div.row.spread", el("h2", msg("Past games")), download);
  return { node: el("section.card.club-history", { "aria-label": tr("Past games") }, head, list), draw };
}

function gameRow(session, game) {
  const { club, titleOf } = session;
  const when = date(game.finished, { dateStyle: "medium", timeStyle: "short" });
  const places = game.players.map((each) => el(each.place === 1 ? "b" : "span", finisher(each)));
  const notes = [titleOf(game.ruleset), when, caveat(game), !game.replay && msg("The replay is no longer kept")];
  const about = el(
    "span",
    el("span.places", places),
    el(
      "small",
      notes.filter(Boolean).map((note, index) => [index > 0 && " · ", note]),
    ),
  );
  const strike = async (struck) => {
    await club.organise({ type: "strike", game: game.number, struck });
    const [changed] = (await request(club.path(`/games?limit=1&cursor=${game.number}`))).games;
    row.replaceWith(gameRow(session, changed));
  };
  const actions = [
    game.replay && el("a", { href: replayAddress(game.code) }, msg("Replay")),
    club.page.you.organiser && strikeButton(game, strike),
  ];
  const row = el(game.struck ? "li.struck" : "li", about, el("div.club-actions", actions));
  return row;
}

function strikeButton({ struck, players }, strike) {
  const restore = oneAtATime(() => strike(false));
  const text = msg("The game of {players} will count for nobody. You can restore it later.", {
    players: joined(players.map(({ name }) => name)),
  });
  const ask = () => confirmThen({ title: msg("Strike this game?"), text, yes: msg("Strike it") }, () => strike(true));
  return struck ? button(msg("Restore"), restore, ".link") : button(msg("Strike"), ask, ".link");
}

function caveat({ struck, players }) {
  if (struck) return msg("Struck by the organiser");
  return !players.some(({ rated }) => rated) && msg("Not rated");
}

function finisher({ place, name, kind, exit }) {
  const exits = { resigned: msg("resigned"), walked_away: msg("walked away"), removed: msg("removed") };
  const notes = [kind === "guest" && msg("guest"), exits[exit]].filter(Boolean);
  const params = { place, name, notes: joined(notes) };
  return notes.length ? msg("{place}. {name} ({notes})", params) : msg("{place}. {name}", { place, name });
}
