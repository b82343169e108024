// A host's own board file, in whatever encoding their editor saved it.

import { Refusal, apiAddress, boardTooLarge } from "../net/api.js";
import { button, el, fill } from "../page/dom.js";
import { labelled } from "../page/forms.js";
import { msg } from "../page/i18n.js";

const LARGEST_FILE_BYTES = 256 * 1024; // Only to spare the browser. The server has the real limit.

/** `read` resolves to the file's text, or to undefined for the usual board. */
export function boardPicker(ruleset) {
  let text;
  const chosen = el("p.muted");
  // The file is read at once and the input emptied, so that it can be picked again after an edit, and a cancelled
  // choice changes nothing.
  const choose = async (file) => {
    text = file && readText(file);
    fill(chosen, file && msg("Using {file}.", { file: file.name }));
    await text?.catch(() => null); // `read` reports it.
    input.value = "";
  };
  const onchange = () => input.files[0] && choose(input.files[0]);
  const input = el("input", { type: "file", name: "board_toml", accept: ".toml,.txt", onchange });
  const href = apiAddress(`rulesets/${encodeURIComponent(ruleset.id)}/board`);
  const usual = el("a", { href, download: "board.toml" }, msg("Download the usual board to edit"));
  const links = el(
    "div.row",
    usual,
    button(msg("Use the usual board"), () => choose(undefined), ".link"),
  );
  return { node: el("div.board-file", labelled(msg("Your own board"), [input, chosen]), links), read: () => text };
}

async function readText(file) {
  if (file.size > LARGEST_FILE_BYTES) throw boardTooLarge();
  const buffer = await file.arrayBuffer().catch(() => {
    const text = msg("This file cannot be read. Choose it again.");
    throw new Refusal("invalid_request", text, "board_toml");
  });
  return decode(new Uint8Array(buffer)).replace(/\r\n?/g, "\n");
}

// Windows PowerShell's `>` writes UTF-16, and older editors the Windows code page. A decoder drops its own BOM.
function decode(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
