// A ruleset's help.

import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { msg, textOf } from "../page/i18n.js";

/** With `settings`, also lists those of the game being played. */
export function openRules(ruleset, settings = null) {
  const title = (name) => textOf({ title: name, ...ruleset.settings.properties[name] }, "title");
  const row = ([name, value]) => el("li", el("span", title(name)), el("b", inWords(value)));
  openDialog(
    textOf(ruleset, "title"),
    el("p.prose", textOf(ruleset, "rules")),
    settings && [el("h3", msg("This game's settings")), el("ul.rows", Object.entries(settings).map(row))],
    el("h3", msg("Keys")),
    el("p", msg("A number picks that option, the arrows move between options, and Enter takes the one in focus.")),
    el("p", msg("A letter presses the button that shows it.")),
    el("p", msg("Escape goes back, and ? shows this page. Pick any square or player for a closer look.")),
  );
}

function inWords(value) {
  if (typeof value === "boolean") return value ? msg("on") : msg("off");
  if (Array.isArray(value)) return msg("{least} to {most}", { least: value[0], most: value[1] });
  return value ?? msg("none");
}
