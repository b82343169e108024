// A game against the computer, or one with friends, in one press. The full form is behind them.

import { nameInput } from "../game/seating.js";
import { button, el } from "../page/dom.js";
import { form, labelled, select } from "../page/forms.js";
import { msg, textOf, tr } from "../page/i18n.js";
import { openGame } from "../page/navigation.js";
import { preferences, savePreferences } from "../page/saved.js";
import { boardList, editorLink } from "./board-file.js";
import { newGameForm } from "./new-game.js";
import { makeGameAskingForKey } from "./server-key.js";
import { usualSettings } from "./settings.js";

export function quickStart(rulesets) {
  const last = preferences().game ?? {};
  const name = nameInput();
  name.required = false;
  const titles = rulesets.map((ruleset) => [ruleset.id, textOf(ruleset, "title")]);
  const picker = select({ name: "ruleset" }, titles, last.ruleset ?? rulesets.at(-1).id);
  const withBoard = rulesets.find((ruleset) => ruleset.takes_board);
  const boards = boardList(withBoard, new URLSearchParams(location.search).get("board"));
  if (boards.list.value) picker.value = withBoard.id;
  const takesBoard = () => picker.value === withBoard.id;
  const offerBoards = () => boards.node?.toggleAttribute("hidden", !takesBoard());
  picker.addEventListener("change", offerBoards);
  offerBoards();

  let withFriends = false;
  const start = async () => {
    const ruleset = rulesets.find(({ id }) => id === picker.value);
    const preset = (
      ruleset.presets.find(({ id }) => id === last.preset && ruleset.id === last.ruleset) ?? ruleset.presets[0]
    ).id;
    // Friends need a real name, which the game's own page asks for. A computer does not mind.
    const typed = name.value.trim() || (withFriends ? "" : tr("Player"));
    const seats = withFriends ? Array(ruleset.max_players).fill("human") : ["human", "computer"];
    const settings = usualSettings(ruleset, last.settings);
    const board = takesBoard() ? (await boards.check())?.toml : undefined;
    const game = await makeGameAskingForKey({ ruleset: ruleset.id, preset, settings, seats, board_toml: board }, typed);
    savePreferences({ name: name.value.trim(), game: { ...last, ruleset: ruleset.id, preset } });
    openGame(game.code);
  };
  const way = (friends, label) => el("button.primary", { onclick: () => (withFriends = friends) }, label);
  const showAll = () => {
    const full = newGameForm(rulesets, { ...last, ruleset: picker.value, board: boards.list.value }, name);
    node.replaceWith(full);
    full.querySelector(":checked").focus({ preventScroll: true });
    full.closest("section").scrollIntoView();
  };
  const node = form(
    start,
    el("div.grid", labelled(msg("Your name"), name), labelled(msg("Game"), picker), boards.node),
    el(
      "div.ways",
      way(false, msg("Play the computer")),
      way(true, msg("Play with friends")),
      button(msg("Choose players, rules and clocks"), showAll, ".link"),
      editorLink(),
    ),
  );
  return node;
}
