// Where a board comes from, and where it goes.

import { Refusal } from "../net/api.js";
import { checkFile, checkOffered } from "../net/boards.js";
import { button, el } from "../page/dom.js";
import { oneAtATime, toast } from "../page/feedback.js";
import { labelled } from "../page/forms.js";
import { catalogue, msg, textOf } from "../page/i18n.js";

const isTable = (value) => value?.constructor === Object;
const isTables = (value) => Array.isArray(value) && value.every(isTable);

/** The server's reading of a file, as the forms need it. It may have mistakes, if they can show them. */
export function editable({ document, board, problem }) {
  const file = { format: 1, groups: {}, chance: [], chest: [], ...document };
  const hasShape =
    [file.squares, file.chance, file.chest].every(isTables) && file.squares.length && isTable(file.groups);
  if (!hasShape) throw Refusal.received(problem);
  return board?.translatable ? translated(file) : file;
}

/** The usual board becomes the user's own text, so it starts in their language. */
function translated(file) {
  const { gettext } = catalogue;
  for (const table of [...file.squares, ...file.chance, ...file.chest])
    for (const key of ["name", "group", "text"]) if (table[key]) table[key] = gettext(table[key]);
  const groups = Object.entries(file.groups).map(([name, colour]) => [gettext(name), colour]);
  return { ...file, groups: Object.fromEntries(groups) };
}

/** `replace(file)` starts again from another board. */
export function startingPoints(ruleset, replace) {
  const open = async (reading) => {
    const checked = await reading;
    const file = editable(checked);
    if (confirm(msg("Replace the board that you are editing?"))) replace(file);
    if (checked.note) toast(textOf(checked, "note"));
  };
  const onchange = oneAtATime(
    () => input.files[0] && open(checkFile(ruleset, input.files[0])).finally(() => (input.value = "")),
  );
  const input = el("input", { type: "file", accept: ".toml,.txt", onchange });
  const offered = [{ title: msg("The usual board") }, ...(ruleset.boards ?? [])];
  return [
    labelled(msg("Open a file"), input),
    el("h2", msg("Or start again from")),
    el(
      "div.stack",
      offered.map(({ name, title }) =>
        button(
          title,
          oneAtATime(() => open(checkOffered(ruleset, name))),
        ),
      ),
    ),
  ];
}

export function download(toml, title) {
  const href = URL.createObjectURL(new Blob([toml], { type: "application/toml" }));
  el("a", { href, download: `${title || "board"}.toml` }).click();
}
