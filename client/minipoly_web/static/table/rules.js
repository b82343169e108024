// A ruleset's help.

import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";

const KEYS =
  "A number picks that option, the arrows move between options, and Enter takes the one in focus. " +
  "Escape goes back, and ? shows this page. Pick any square or player for a closer look.";

/** With `settings`, also lists those of the game in hand. */
export function openRules(ruleset, settings = null) {
  const setting = ([name, value]) =>
    el("li", {}, el("span", {}, ruleset.settings.properties[name]?.title ?? name), el("b", {}, inWords(value)));
  openDialog(
    ruleset.title,
    ruleset.rules.split(/\n\s*\n/).map((paragraph) => el("p.prose", {}, paragraph)),
    settings && [el("h3", {}, "This game's settings"), el("ul.ledger", {}, Object.entries(settings).map(setting))],
    el("h3", {}, "Keys"),
    el("p", {}, KEYS),
  );
}

function inWords(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  return Array.isArray(value) ? value.join(" to ") : String(value ?? "none");
}
