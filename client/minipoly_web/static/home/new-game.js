// The new-game form, built from what the server says of its rulesets.

import { createGame } from "../net/api.js";
import { takeSeat } from "../net/seats.js";
import { button, el, fill } from "../page/dom.js";
import { form, labelled, labelledBox, select } from "../page/forms.js";
import { msg, plural, textOf } from "../page/i18n.js";
import { openGame } from "../page/navigation.js";
import { nameInput } from "../game/seating.js";
import { openRules } from "../table/rules.js";
import { boardPicker } from "./board-file.js";
import { seatPicker } from "./seat-picker.js";
import { settingsForm } from "./settings.js";

// In seconds. An empty value leaves it to the server.
const CLOCKS = [
  ["", msg("Usual")],
  [0, msg("No clock")],
  [30, msg("30 seconds")],
  [60, msg("1 minute")],
  [300, msg("5 minutes")],
  [86400, msg("1 day")],
];
const PACES = [
  ["", msg("Usual")],
  [0, msg("Instant")],
  [0.3, msg("Brisk")],
  [2, msg("Leisurely")],
];

export function newGameForm(rulesets) {
  const name = nameInput();
  const isPublic = el("input", { type: "checkbox" });
  const clock = select({ name: "turn_seconds" }, CLOCKS);
  const pace = select({ name: "computer_delay" }, PACES);
  const seats = seatPicker((playing) => (name.required = playing));
  const rules = rulesPicker(rulesets, seats.fit);

  // If the game is made but the name is refused, the next try joins that game and makes no other.
  let made = null;
  const start = async () => {
    const timing = { turn_seconds: seconds(clock), computer_delay: seconds(pace) };
    const config = { ...(await rules.read()), ...timing, seats: seats.kinds(), public: isPublic.checked };
    const key = JSON.stringify(config);
    if (made?.key !== key) made = { key, game: await createGame(config) };
    if (seats.includesMe()) await takeSeat(made.game, name.value.trim());
    openGame(made.game.code, { watching: !seats.includesMe() });
  };

  const timing = el(
    "div.grid",
    labelled(msg("Time for a choice"), clock, msg("After it, those who wait may have the computer choose")),
    labelled(msg("Computers' pace"), pace),
  );
  const more = el("details", el("summary", msg("House rules and timing")), rules.houseRules, timing);
  // A browser cannot point at a wrong value that is folded away.
  more.addEventListener("invalid", () => (more.open = true), { capture: true });
  const listing = labelledBox(isPublic, msg("List it in the public games"));
  const submit = el("button.primary.wide", msg("Start the game"));
  return form(start, labelled(msg("Your name"), name), rules.node, seats.node, more, listing, submit);
}

const seconds = ({ value }) => (value === "" ? undefined : Number(value));

/** The choice of a ruleset, and of the preset, settings and board that go with it. */
function rulesPicker(rulesets, onRuleset) {
  const [presets, settingsSlot, boardSlot] = [el("div"), el("div"), el("div")];
  let ruleset, preset, settings, board;

  const pickPreset = (picked) => {
    preset = picked;
    settings = settingsForm(ruleset.settings, preset.settings);
    fill(settingsSlot, settings.node);
  };
  const pickRuleset = (picked) => {
    ruleset = picked;
    board = ruleset.takes_board ? boardPicker(ruleset) : null;
    fill(boardSlot, board?.node);
    const describe = (each) => textOf(each, "description");
    fill(presets, radioCards("preset", msg("Version"), ruleset.presets, describe, pickPreset));
    onRuleset(ruleset);
  };
  const games = radioCards("ruleset", msg("Game"), rulesets, playerRange, pickRuleset);
  games.append(button(msg("Read the rules"), () => openRules(ruleset), ".link"));

  return {
    node: [games, presets],
    houseRules: [settingsSlot, boardSlot],
    read: async () => ({
      ruleset: ruleset.id,
      preset: preset.id,
      settings: settings.read(),
      board_toml: await board?.read(),
    }),
  };
}

function playerRange({ min_players: least, max_players: most }) {
  if (least === most) return plural("{count} player", "{count} players", { count: most });
  return msg("{least} to {most} players", { least, most });
}

/** One of `items`, by title. The first is picked at once. */
function radioCards(name, legend, items, describe, pick) {
  pick(items[0]);
  const cards = items.map((item, index) => {
    const input = el("input", { type: "radio", name, checked: index === 0, onchange: () => pick(item) });
    return labelledBox(input, el("b", textOf(item, "title")), describe(item));
  });
  return el("fieldset", el("legend", legend), el("div.radio-cards", cards));
}
