// The new-game form, built from what the server says of its rulesets.

import { createGame } from "../net/api.js";
import { takeSeat } from "../net/seats.js";
import { button, el, fill, labelled, ticked } from "../page/dom.js";
import { form } from "../page/notices.js";
import { gameAddress, go } from "../page/places.js";
import { nameInput } from "../game/seating.js";
import { openRules } from "../table/rules.js";
import { boardPicker } from "./board-file.js";
import { seatPicker } from "./seat-picker.js";
import { settingsForm } from "./settings.js";

const CLOCKS = [
  ["", "Usual"],
  [0, "No clock"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [86400, "1 day"],
];
const PACES = [
  ["", "Usual"],
  [0, "Instant"],
  [0.3, "Brisk"],
  [2, "Leisurely"],
];

export function newGameForm(rulesets) {
  const name = nameInput();
  const isPublic = el("input", { type: "checkbox" });
  const clock = numberSelect(CLOCKS);
  const pace = numberSelect(PACES);
  const seats = seatPicker((playing) => (name.required = playing));
  const rules = rulesPicker(rulesets, seats.fit);

  // If the game is made but the name is refused, the next try joins that game and makes no other.
  let made = null;
  const start = async () => {
    const terms = {
      ...(await rules.read()),
      seats: seats.kinds(),
      public: isPublic.checked,
      turn_seconds: clock.read(),
      computer_delay: pace.read(),
    };
    const key = JSON.stringify(terms);
    if (made?.key !== key) made = { key, game: await createGame(terms) };
    if (seats.includesMe()) await takeSeat(made.game, name.value.trim());
    go(gameAddress(made.game.code), { watching: !seats.includesMe() });
  };

  const timing = el(
    "div.grid",
    {},
    labelled("Time for a choice", clock.node, "After it, those who wait may hurry a player"),
    labelled("Computers' pace", pace.node),
  );
  const more = el("details", {}, el("summary", {}, "House rules and timing"), rules.houseRules, timing);
  const node = form(
    start,
    labelled("Your name", name),
    rules.node,
    seats.node,
    more,
    ticked(isPublic, "List it in the public games"),
    el("button.primary.wide", {}, "Start the game"),
  );
  // A browser cannot point at a wrong value that is folded away.
  more.addEventListener("invalid", () => (more.open = true), { capture: true });
  return node;
}

function numberSelect(choices) {
  const node = el(
    "select",
    {},
    choices.map(([value, label]) => el("option", { value }, label)),
  );
  return { node, read: () => (node.value === "" ? undefined : Number(node.value)) };
}

/** The choice of a ruleset, and of the preset, settings and board that go with it. */
function rulesPicker(rulesets, onRuleset) {
  const presets = el("div");
  const settingsPlace = el("div");
  const boardPlace = el("div");
  let ruleset, preset, settings, board;

  const pickPreset = (picked) => {
    preset = picked;
    settings = settingsForm(ruleset.settings, preset.settings);
    fill(settingsPlace, settings.node);
  };
  const pickRuleset = (picked) => {
    ruleset = picked;
    board = ruleset.takes_board ? boardPicker(ruleset) : null;
    fill(boardPlace, board?.node);
    fill(
      presets,
      radioCards("Version", ruleset.presets, (each) => each.description, pickPreset),
    );
    onRuleset(ruleset);
  };
  const games = radioCards("Game", rulesets, playerRange, pickRuleset);
  games.append(button("Read the rules", () => openRules(ruleset), ".link"));

  return {
    node: [games, presets],
    houseRules: [settingsPlace, boardPlace],
    read: async () => ({
      ruleset: ruleset.id,
      preset: preset.id,
      settings: settings.read(),
      board_toml: await board?.read(),
    }),
  };
}

function playerRange({ min_players: least, max_players: most }) {
  return least === most ? `${least} players` : `${least} to ${most} players`;
}

/** One of `items`, by title. The first is picked at once. */
function radioCards(legend, items, describe, pick) {
  pick(items[0]);
  const cards = items.map((item, index) => {
    const input = el("input", { type: "radio", name: legend, checked: index === 0, onchange: () => pick(item) });
    return ticked(input, el("b", {}, item.title), describe(item));
  });
  return el("fieldset", {}, el("legend", {}, legend), el("div.radio-cards", {}, cards));
}
