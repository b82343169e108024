// The first screen: make a game, open an invitation, go back to a seat, or find a public game.

import { clubList } from "../club/list.js";
import { Refusal, getRulesets, getSnapshot } from "../net/api.js";
import { el, fill } from "../page/dom.js";
import { codeInput, form } from "../page/forms.js";
import { msg, tr } from "../page/i18n.js";
import { languagePicker } from "../page/language-picker.js";
import { clubIn, codeIn } from "../page/links.js";
import { openClub, openGame } from "../page/navigation.js";
import { savedClubs } from "../page/saved.js";
import { publicGames, savedGames } from "./game-lists.js";
import { quickStart } from "./quick-start.js";

export async function showHome(screen, signal) {
  document.title = "minipoly";
  const slogan = el("p", msg("Roll, buy, and charge your friends rent."));
  const hero = el("header.hero", el("h1.wordmark", "minipoly"), slogan, languagePicker());
  fill(screen, hero, el("main.narrow", el("p.card", { role: "status" }, msg("Waiting for the server…"))));
  const rulesets = await getRulesets();
  if (signal.aborted) return;
  const saved = savedGames(rulesets);
  const [clubs, isMember] = [card(msg("Clubs"), clubList()), savedClubs().length > 0];
  const games = el(
    "div.stack",
    isMember && clubs,
    saved && card(msg("Your games"), saved),
    card(msg("Invited?"), codeForm()),
    !isMember && clubs,
    card(msg("Public games"), publicGames(rulesets, signal)),
  );
  fill(screen, hero, el("main.home", card(msg("New game"), quickStart(rulesets)), games));
}

function card(title, ...content) {
  return el("section.card", { "aria-label": title }, el("h2", title), content);
}

function codeForm() {
  const label = tr("Game code or link");
  const input = codeInput({ "aria-label": label, placeholder: label, autocapitalize: "characters" });
  const open = async () => {
    if (clubIn(input.value)) return openClub(clubIn(input.value));
    const code = codeIn(input.value);
    if (!code) throw new Refusal("invalid_request", msg("That is not a game's code or link."));
    openGame((await getSnapshot(code)).game.code);
  };
  return form(open, el("div.joined", input, el("button", msg("Open"))));
}
