// The choice of a board: the usual one, one that the server offers, the one in the editor, or a file.

import { checkDocument, checkFile, checkOffered } from "../net/boards.js";
import { button, el, fill } from "../page/dom.js";
import { explain } from "../page/feedback.js";
import { labelled, select } from "../page/forms.js";
import { msg, textOf } from "../page/i18n.js";
import { EDITOR } from "../page/navigation.js";
import { savedBoard } from "../page/saved.js";

export const FROM_EDITOR = "/editor"; // No file has such a name.

/** The boards that need no file. `node` is null if the usual one is all. `check` has the server read one, if any. */
export function boardList(ruleset, chosen) {
  const offered = (ruleset.boards ?? []).map(({ name, title }) => [name, title]);
  const own = savedBoard() ? [[FROM_EDITOR, msg("The board in the editor")]] : [];
  const list = select({ name: "board" }, [["", msg("The usual board")], ...offered, ...own], chosen);
  const check = async () => {
    if (!list.value) return undefined;
    return list.value === FROM_EDITOR ? checkDocument(ruleset, savedBoard()) : checkOffered(ruleset, list.value);
  };
  return { node: list.length > 1 ? labelled(msg("Board"), list) : null, list, check };
}

export const editorLink = () => el("a", { href: EDITOR.href }, msg("Make your own board"));

/** The same, with a file as well. `settings` are those that the board brings; `onSettings` is called as they change. */
export function boardPicker(ruleset, chosen, onSettings) {
  const listed = boardList(ruleset, chosen);
  const about = el("p.muted", { role: "status" });
  let checked, latest;
  let settings = {};
  const check = () => checked ?? listed.check();
  const learnSettings = async () => {
    const mine = (latest = check());
    const brought = (await mine.catch(() => null))?.settings ?? {}; // A mistake is reported when the game is made.
    if (mine !== latest || JSON.stringify(brought) === JSON.stringify(settings)) return;
    settings = brought;
    onSettings();
  };
  learnSettings();
  // The file is read at once and the input emptied, so that it can be picked again after an edit, and a cancelled
  // choice changes nothing.
  const choose = async (file) => {
    checked = file && checkFile(ruleset, file);
    learnSettings();
    const using = file && msg("Using {file}.", { file: file.name });
    fill(about, using);
    const remark = await checked?.then((reply) => reply.note && textOf(reply, "note"), explain);
    fill(about, using, remark && [" ", remark]);
    input.value = "";
  };
  const onchange = () => input.files[0] && choose(input.files[0]);
  const input = el("input", { type: "file", name: "board_toml", accept: ".toml,.txt", onchange });
  listed.list.addEventListener("change", () => choose(undefined));
  const useUsual = () => ((listed.list.value = ""), choose(undefined));
  const links = el("div.row", editorLink(), button(msg("Use the usual board"), useUsual, ".link"));
  return {
    node: el("div.board-file", listed.node, labelled(msg("Your own board"), [input, about]), links),
    read: async () => (await check())?.toml,
    settings: () => settings,
  };
}
