// The first screen: make a game, open an invitation, go back to a seat, or find a public game.

import { Refusal, getPublicGames, getRulesets, getSnapshot } from "../net/api.js";
import { closeDialog, openDialog } from "../page/dialog.js";
import { button, crossButton, el, fill, redraw } from "../page/dom.js";
import { explain } from "../page/feedback.js";
import { codeInput, form } from "../page/forms.js";
import { joined, msg, plural, textOf, tr } from "../page/i18n.js";
import { codeIn } from "../page/links.js";
import { gameAddress, openGame } from "../page/navigation.js";
import { forgetSeat, savedSeats } from "../page/saved.js";
import { newGameForm } from "./new-game.js";

const REFRESH_MS = 10_000;

export async function showHome(screen, signal) {
  document.title = "minipoly";
  const rulesets = await getRulesets();
  if (signal.aborted) return;
  const slogan = el("p", msg("Roll, buy, and charge your friends rent."));
  const hero = el("header.hero", el("h1.wordmark", "minipoly"), slogan);
  const games = el("div.stack", card(msg("Invited?"), codeForm()), savedGames(), publicGames(rulesets, signal));
  fill(screen, hero, el("main.home", games, card(msg("New game"), newGameForm(rulesets))));
}

function card(title, ...content) {
  return el("section.card", { "aria-label": title }, el("h2", title), content);
}

function codeForm() {
  const label = tr("Game code or link");
  const input = codeInput({ "aria-label": label, placeholder: label, autocapitalize: "characters" });
  const open = async () => {
    const code = codeIn(input.value);
    if (!code) throw new Refusal("invalid_request", msg("That is not a game's code or link."));
    openGame((await getSnapshot(code)).game.code);
  };
  return form(open, el("div.joined", input, el("button", msg("Open"))));
}

function gameRow(code, title, note, ...rest) {
  return el("li", el("a", { href: gameAddress(code) }, el("b", title), el("small", note)), rest);
}

function savedGames() {
  const rows = savedSeats().map(({ code, name, saved, finished }) => {
    const when = new Date(saved * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const forget = crossButton(tr("Forget game {code}", { code }), () => askToForget(code, row));
    const badge = finished && el("span.badge", msg("Finished"));
    const row = gameRow(code, msg("{code} as {name}", { code, name }), when, badge, forget);
    return row;
  });
  return rows.length > 0 && card(msg("Your games"), el("ul.games", rows));
}

function askToForget(code, row) {
  const forget = () => {
    closeDialog();
    forgetSeat(code);
    row.remove();
  };
  openDialog(
    msg("Forget game {code}?", { code }),
    el("p", msg("Without its seat key you will not be able to play this seat again.")),
    el("div.row", button(msg("Cancel"), closeDialog), button(msg("Forget it"), forget, ".danger")),
  );
}

function publicGames(rulesets, signal) {
  const list = el("div");
  const refresh = async () => {
    try {
      const games = (await Promise.all(["waiting", "playing"].map(getPublicGames))).flat();
      const rows = games.map((game) => publicRow(game, rulesets));
      const none = el("p.muted", msg("None just now. Make one, and list it for anyone to join."));
      redraw(list, games, () => (rows.length ? el("ul.games", rows) : none));
    } catch (error) {
      redraw(list, null, () => el("p.muted", explain(error)));
    }
  };
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  refresh();
  return card(msg("Public games"), list);
}

function publicRow({ code, ruleset, status, seats }, rulesets) {
  const names = seats.flatMap((seat) => seat.name ?? []);
  const title = textOf(rulesets.find(({ id }) => id === ruleset) ?? { title: ruleset }, "title");
  const free = plural("{count} seat free", "{count} seats free", { count: seats.length - names.length });
  const badge = el("span.badge", status === "waiting" ? free : msg("Watch"));
  return gameRow(code, title, names.length ? joined(names) : msg("Nobody yet"), badge);
}
