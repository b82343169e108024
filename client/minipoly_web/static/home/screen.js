// The first screen: make a game, open an invitation, go back to a seat, or find a public game.

import { getPublicGames, getRulesets, getSnapshot } from "../net/api.js";
import { confirmThen } from "../page/dialog.js";
import { counted, el, fill, redraw } from "../page/dom.js";
import { explain, form } from "../page/notices.js";
import { codeInLink, gameAddress, go, normalCode } from "../page/places.js";
import { forgetSeat, savedSeats } from "../page/saved.js";
import { newGameForm } from "./new-game.js";

const REFRESH_MS = 10_000;

export async function showHome(screen, signal) {
  document.title = "minipoly";
  const rulesets = await getRulesets();
  if (signal.aborted) return;
  fill(
    screen,
    el("header.hero", {}, el("h1.wordmark", {}, "minipoly"), el("p", {}, "Roll, buy, and charge your friends rent.")),
    el(
      "main.home",
      {},
      el("div.stack", {}, card("Invited?", codeForm()), savedGames(), publicGames(rulesets, signal)),
      card("New game", newGameForm(rulesets)),
    ),
  );
}

function card(title, ...content) {
  return el("section.card", { "aria-label": title }, el("h2", {}, title), content);
}

function codeForm() {
  const input = el("input", {
    "aria-label": "Game code or link",
    placeholder: "Game code or link",
    required: true,
    pattern: ".*[A-Za-z0-9].*",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const open = async () => {
    const { game } = await getSnapshot(codeInLink(input.value) ?? normalCode(input.value));
    go(gameAddress(game.code));
  };
  return form(open, el("div.joined", {}, input, el("button", {}, "Open")));
}

function gameRow(code, title, note, ...rest) {
  return el("li", {}, el("a", { href: gameAddress(code) }, el("b", {}, title), el("small", {}, note)), rest);
}

function savedGames() {
  const rows = savedSeats().map(({ code, name, saved, finished }) => {
    const forget = () => {
      forgetSeat(code);
      row.remove();
    };
    const warning = "Without its seat key you will not be able to play this seat again.";
    const onclick = () => confirmThen(`Forget game ${code}?`, warning, "Forget it", forget);
    const when = new Date(saved * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = el("button.close", { type: "button", "aria-label": `Forget game ${code}`, onclick }, "×");
    const row = gameRow(
      code,
      [`${code} as `, el("bdi", {}, name)],
      when,
      finished && el("span.badge", {}, "Finished"),
      remove,
    );
    return row;
  });
  return rows.length > 0 && card("Your games", el("ul.games", {}, rows));
}

function publicGames(rulesets, signal) {
  const list = el("div");
  const refresh = async () => {
    try {
      const games = (await Promise.all(["waiting", "playing"].map(getPublicGames))).flat();
      redraw(list, games, () =>
        games.length
          ? el(
              "ul.games",
              {},
              games.map((game) => publicRow(game, rulesets)),
            )
          : el("p.quiet", {}, "None just now. Make one, and list it for anyone to join."),
      );
    } catch (error) {
      redraw(list, null, () => el("p.quiet", {}, explain(error)));
    }
  };
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  refresh();
  return card("Public games", list);
}

function publicRow({ code, ruleset, status, seats }, rulesets) {
  const names = seats.flatMap((seat) => seat.name ?? []);
  const title = rulesets.find(({ id }) => id === ruleset)?.title ?? ruleset;
  const offer = status === "waiting" ? `${counted(seats.length - names.length, "seat")} free` : "Watch";
  return gameRow(code, title, names.join(", ") || "Nobody yet", el("span.badge", {}, offer));
}
