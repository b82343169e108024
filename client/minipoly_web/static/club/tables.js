// The club's open tables, each one press away, and the ways to make a new one.

import { nameInput } from "../game/seating.js";
import { newGameForm } from "../home/new-game.js";
import { makeGameAskingForKey } from "../home/server-key.js";
import { getSnapshot, request } from "../net/api.js";
import { takeSeat } from "../net/seats.js";
import { button, el, redraw } from "../page/dom.js";
import { explain, oneAtATime, toast } from "../page/feedback.js";
import { labelledBox } from "../page/forms.js";
import { joined, msg, plural, textOf, tr } from "../page/i18n.js";
import { openGame } from "../page/navigation.js";
import { shortList } from "./short-list.js";

const ROWS_AT_FIRST = 5;

export function tablesCard(session) {
  const { club } = session;
  const [list, creating] = [el("div"), el("div")];
  const { shown, showAll } = shortList(ROWS_AT_FIRST, draw);
  function draw() {
    const { tables, usual, you } = club.page;
    const rows = shown(tables, (table) => table.your_turn);
    const hasMore = rows.length < tables.length;
    redraw(list, [rows, hasMore, you.member], () => [
      !tables.length && el("p.muted", msg("No table is open just now.")),
      el(
        "ul.club-rows",
        rows.map((table) => tableRow(session, table)),
      ),
      hasMore && button(msg("Show more"), showAll, ".link"),
    ]);
    redraw(creating, [usual, you.member], () => you.member !== null && newGameButtons(session));
  }
  const node = el("section.card.club-tables", { "aria-label": tr("Tables") }, el("h2", msg("Tables")), list, creating);
  return { node, draw };
}

function tableRow({ club, titleOf }, table) {
  const maySit = club.page.you.member !== null && (table.seated || table.free_seats > 0);
  const watch = button(msg("Watch"), () => openGame(table.code, { watching: true }));
  const label = table.your_turn ? msg("Your turn") : table.seated ? msg("Return") : msg("Sit down");
  const sit = button(
    label,
    oneAtATime(() => sitDown(club, table.code)),
    table.seated && !table.your_turn ? "" : ".primary",
  );
  const players = table.players.length ? joined(table.players) : msg("Nobody yet");
  const about = el("span", el("b", players), el("small", titleOf(table.ruleset), " · ", activity(table)));
  return el(table.your_turn ? "li.to-move" : "li", about, el("div.joined", maySit && sit, !table.seated && watch));
}

function activity({ status, free_seats: count, present }) {
  const empty = msg("Nobody is connected");
  if (status !== "waiting") return present ? msg("Being played") : empty;
  const seats = count ? plural("{count} seat free", "{count} seats free", { count }) : msg("Not started");
  return [seats, !present && [" · ", empty]];
}

/** If the seat is refused, the game's own page offers what is left: another name, or watching. */
async function sitDown(club, code) {
  const { game } = await getSnapshot(code);
  await takeSeat(game, club.page.you.name).catch((error) => toast(explain(error)));
  openGame(code);
}

function newGameButtons(session) {
  const { club, titleOf } = session;
  const { usual } = club.page;
  const start = async () => {
    const game = await makeClubGame(club, await request(club.path("/usual-game")), club.page.you.name);
    openGame(game.code);
  };
  const showForm = async () => {
    const cancel = button(msg("Cancel"), () => full.replaceWith(node), ".link");
    const full = el(
      "div.club-game-form",
      el("div.row.spread", el("h3", msg("New game")), cancel),
      await gameForm(session),
    );
    node.replaceWith(full);
    full.querySelector(":checked").focus({ preventScroll: true });
    full.scrollIntoView();
  };
  const node = el(
    "div",
    button(msg("New game"), oneAtATime(start), ".primary.wide"),
    el("p.muted.club-usual", titleOf(usual.ruleset), " · ", textOf(usual, "summary")),
    button(msg("New game with other rules"), oneAtATime(showForm), ".link"),
  );
  return node;
}

function makeClubGame(club, config, name) {
  return makeGameAskingForKey({ ...config, club: club.code, token: club.token }, name);
}

async function gameForm({ club, rulesets }) {
  const { ruleset, seats } = await request(club.path("/usual-game"));
  const [name, isUsual] = [nameInput(), el("input", { type: "checkbox" })];
  name.value = club.page.you.name;
  const make = async (config, player) => {
    const game = await makeClubGame(club, config, player);
    if (isUsual.checked) await club.organise({ type: "usual_game", code: game.code }).catch((e) => toast(explain(e)));
    return game;
  };
  const form = newGameForm(rulesets, { ruleset, players: ["me", ...seats.slice(1)] }, name, make);
  const keep = labelledBox(isUsual, msg("Make these the club's usual rules"));
  if (club.page.you.organiser) form.querySelector(".pinned").before(keep);
  return form;
}
