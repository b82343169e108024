// The new-game form, built from what the server says of its rulesets.

import { button, el, fill } from "../page/dom.js";
import { form, labelled, labelledBox, select } from "../page/forms.js";
import { msg, plural, textOf } from "../page/i18n.js";
import { openGame } from "../page/navigation.js";
import { savePreferences } from "../page/saved.js";
import { openRules } from "../table/rules.js";
import { boardPicker } from "./board-file.js";
import { seatPicker } from "./seat-picker.js";
import { settingsForm, usualSettings } from "./settings.js";
import { makeGameAskingForKey } from "./server-key.js";

// By the request's field. An empty value leaves it to the server.
const TIMING = {
  turn_seconds: [
    ["", msg("1 minute (alone: none)")],
    [0, msg("No clock")],
    [30, msg("30 seconds")],
    [120, msg("2 minutes")],
    [300, msg("5 minutes")],
    [86400, msg("1 day")],
  ],
  minutes: [
    ["", msg("No limit")],
    ...[15, 30, 45, 60, 90, 120, 180].map((count) => [count, plural("{count} minute", "{count} minutes", { count })]),
  ],
  computer_delay: [
    ["", msg("Usual")],
    [0, msg("Instant")],
    [0.3, msg("Brisk")],
    [2, msg("Leisurely")],
  ],
};

/** `last` is the game that was last made here, which the form starts from. `name` is the input for one's own. */
export function newGameForm(rulesets, last, name, makeGame = makeGameAskingForKey) {
  const isPublic = el("input", { type: "checkbox" });
  const timing = Object.entries(TIMING).map(([field, choices]) => select({ name: field }, choices, last[field]));
  const seats = seatPicker(last.players, (playing) => (name.required = playing));
  const rules = rulesPicker(rulesets, last, seats.fit);

  const start = async () => {
    const times = timing.filter(({ value }) => value !== "").map((each) => [each.name, Number(each.value)]);
    const remembered = { ...rules.read(), ...Object.fromEntries(times) };
    const config = { ...remembered, board_toml: await rules.board(), seats: seats.kinds(), public: isPublic.checked };
    config.settings = { ...rules.usual(), ...remembered.settings };
    const game = await makeGame(config, seats.includesMe() && name.value.trim());
    savePreferences({ game: { ...remembered, players: seats.players() } });
    openGame(game.code, { watching: !seats.includesMe() });
  };

  const [clock, minutes, pace] = timing;
  const times = el(
    "div.grid",
    labelled(msg("Time for a choice"), clock, msg("After it, those who wait may have the computer choose")),
    labelled(msg("Time for the game"), minutes, msg("Then the round is played out, and the richest wins")),
    labelled(msg("Computers' pace"), pace),
  );
  const isUnusual =
    Boolean(last.board) || Object.keys(last.settings ?? {}).length > 0 || timing.some(({ value }) => value !== "");
  const more = el(
    "details",
    { open: isUnusual },
    el("summary", msg("House rules and timing")),
    rules.houseRules,
    times,
  );
  // A browser cannot point at a wrong value that is folded away.
  more.addEventListener("invalid", () => (more.open = true), { capture: true });
  const listing = labelledBox(isPublic, msg("List it in the public games"));
  const submit = el("div.pinned", el("button.primary.wide", msg("Start the game")));
  return form(start, labelled(msg("Your name"), name), rules.node, seats.node, more, listing, submit);
}

/** The choice of a ruleset, and of the preset, settings and board that go with it. What is typed outlives a change. */
function rulesPicker(rulesets, last, onRuleset) {
  const [presets, settingsSlot, boardSlot] = [el("div"), el("div"), el("div")];
  const pickerFor = (each) => each.takes_board && boardPicker(each, last.board, () => pickPreset(preset));
  const boards = new Map(rulesets.map((each) => [each, pickerFor(each)]));
  let typed = { ...last.settings };
  let ruleset, preset, settings;

  const pickPreset = (picked) => {
    preset = picked;
    const usual = { ...preset.settings, ...boards.get(ruleset).settings?.(), ...usualSettings(ruleset) };
    settings = settingsForm(ruleset.settings, usual, typed);
    fill(settingsSlot, settings.node, button(msg("Use the usual house rules"), reset, ".link"));
  };
  const reset = () => {
    typed = {};
    pickPreset(preset);
  };
  const pickRuleset = (picked) => {
    ruleset = picked;
    fill(boardSlot, boards.get(ruleset).node);
    const describe = (each) => textOf(each, "description");
    const first = ruleset.id === last.ruleset ? last.preset : null;
    fill(presets, radioCards("preset", msg("Version"), ruleset.presets, first, describe, pickPreset));
    onRuleset(ruleset);
  };
  const games = radioCards("ruleset", msg("Game"), rulesets, last.ruleset, playerRange, pickRuleset);
  games.append(button(msg("Read the rules"), () => openRules(ruleset), ".link"));

  return {
    node: [games, presets],
    houseRules: [settingsSlot, boardSlot],
    read: () => ({ ruleset: ruleset.id, preset: preset.id, settings: settings.read() }),
    usual: () => usualSettings(ruleset),
    board: () => boards.get(ruleset).read?.(),
  };
}

function playerRange({ min_players: least, max_players: most }) {
  if (least === most) return plural("{count} player", "{count} players", { count: most });
  return msg("{least} to {most} players", { least, most });
}

/** One of `items`, by title. The one with the id `first`, or else the first of all, is picked at once. */
function radioCards(name, legend, items, first, describe, pick) {
  const picked = items.find(({ id }) => id === first) ?? items[0];
  pick(picked);
  const cards = items.map((item) => {
    const input = el("input", { type: "radio", name, checked: item === picked, onchange: () => pick(item) });
    return labelledBox(input, el("b", textOf(item, "title")), describe(item));
  });
  return el("fieldset", el("legend", legend), el("div.radio-cards", cards));
}
