// The games in which this browser has a seat, and those that anyone may join or watch.

import { getPublicGames, getSnapshot } from "../net/api.js";
import { giveUpSeat } from "../net/seats.js";
import { closeDialog, openDialog } from "../page/dialog.js";
import { button, crossButton, el, fill, redraw } from "../page/dom.js";
import { explain } from "../page/feedback.js";
import { form } from "../page/forms.js";
import { date, joined, msg, plural, seatName, textOf, tr } from "../page/i18n.js";
import { gameAddress } from "../page/navigation.js";
import { forgetSeat, savedSeats } from "../page/saved.js";
import { isToMove, nameAt } from "../table/players.js";

const REFRESH_MS = 10_000;
const ROWS_AT_ONCE = 8;

/** Null if there are none. Each row asks the server how its game stands, so only a few are drawn at a time. */
export function savedGames(rulesets) {
  const [seats, list] = [savedSeats(), el("ul.games")];
  const showMore = () => {
    list.append(...seats.splice(0, ROWS_AT_ONCE).map((seat) => savedRow(seat, rulesets)));
    more.hidden = seats.length === 0;
  };
  const more = button(msg("Show more"), showMore, ".link");
  showMore();
  return list.childElementCount > 0 ? [list, more] : null;
}

function savedRow(saved, rulesets) {
  const { code } = saved;
  const when = date(saved.saved, { dateStyle: "medium", timeStyle: "short" });
  const note = [saved.name ? msg("{code} as {name}", { code, name: saved.name }) : code, " · ", when];
  const link = gameLink(code, msg("Game {code}", { code }), note);
  const known = getSnapshot(code).then(
    ({ game, state }) => {
      const others = state.players.filter(({ seat }) => seat !== saved.seat).map(seatName);
      const params = { game: titleOf(game, rulesets), players: joined(others) };
      const title = others.length ? msg("{game} with {players}", params) : params.game;
      fill(link, linkContent(title, note, standing(state, saved.seat)));
      link.classList.toggle("to-move", isToMove(state, saved.seat));
      return state.status;
    },
    (error) => void link.querySelector("small").after(el("small", explain(error))),
  );
  const forget = async () => askToForget(saved, row, await known);
  const row = el("li", link, crossButton(tr("Forget game {code}", { code }), forget));
  return row;
}

function standing(state, seat) {
  const { status, result, menu } = state;
  if (status === "waiting") return msg("Not started");
  if (result?.winners.includes(seat)) return msg("You won");
  if (result) return msg("Won by {players}", { players: joined(result.winners.map((each) => nameAt(state, each))) });
  if (state.paused) return msg("Paused");
  return isToMove(state, seat) ? msg("Your turn") : msg("Turn of {player}", { player: nameAt(state, menu.seat) });
}

/** A seat in a game that has not started is given up as well, or the game would start with nobody in it. */
function askToForget(saved, row, status) {
  const holdsPlace = status === "waiting" && saved.seat !== null;
  const forget = async () => {
    await (holdsPlace ? giveUpSeat(saved) : forgetSeat(saved.code));
    closeDialog();
    row.remove();
  };
  const [text, yes] = holdsPlace
    ? [msg("Your seat will be free for someone else."), msg("Give up my seat")]
    : [msg("Without its seat key you will not be able to play this seat again."), msg("Forget it")];
  const buttons = el("div.row", button(msg("Cancel"), closeDialog), el("button.danger", yes));
  openDialog(msg("Forget game {code}?", { code: saved.code }), form(forget, el("p", text), buttons));
}

export function publicGames(rulesets, signal) {
  const node = el("div");
  let games = [];
  let shown = ROWS_AT_ONCE;
  const showMore = () => {
    shown += ROWS_AT_ONCE;
    draw();
  };
  const draw = () =>
    redraw(node, [games, shown], () => {
      if (!games.length) return el("p.muted", msg("None just now. Make one, and list it for anyone to join."));
      const rows = games.slice(0, shown).map((game) => publicRow(game, rulesets));
      return [el("ul.games", rows), games.length > shown && button(msg("Show more"), showMore, ".link")];
    });
  const refresh = async () => {
    try {
      games = await getPublicGames();
      draw();
    } catch (error) {
      redraw(node, null, () => el("p.muted", explain(error)));
    }
  };
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  refresh();
  return node;
}

function publicRow(game, rulesets) {
  const names = game.seats.flatMap((seat) => seat.name ?? []);
  const count = game.status === "waiting" ? game.seats.filter((seat) => !seat.name && !seat.kept_for).length : 0;
  const who = names.length ? joined(names) : msg("Nobody yet");
  const note = game.present || !names.length ? who : msg("{players} (not connected)", { players: who });
  const badge = count ? plural("{count} seat free", "{count} seats free", { count }) : msg("Watch");
  return el("li", gameLink(game.code, titleOf(game, rulesets), note, badge));
}

const titleOf = ({ ruleset }, rulesets) =>
  textOf(rulesets.find(({ id }) => id === ruleset) ?? { title: ruleset }, "title");
const gameLink = (code, ...content) => el("a", { href: gameAddress(code) }, linkContent(...content));
const linkContent = (title, note, badge) => [
  el("span", el("b", title), el("small", note)),
  badge && el("span.badge", badge),
];
