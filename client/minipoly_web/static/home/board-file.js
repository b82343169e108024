// A host's own board file, in whatever encoding their editor saved it.

import { Refusal, apiAddress } from "../net/api.js";
import { button, el, labelled } from "../page/dom.js";

const LARGEST_FILE_BYTES = 256 * 1024; // Only to spare the browser. The server has the real limit.

/** `read` returns the file's text, or undefined for the usual board. */
export function boardPicker(ruleset) {
  // A browser will not read a file that changed after it was picked, so picking it again must count as a change.
  const input = el("input", { type: "file", accept: ".toml,.txt", onclick: () => (input.value = "") });
  const href = apiAddress(`rulesets/${encodeURIComponent(ruleset.id)}/board`);
  const usual = el("a", { href, download: "board.toml" }, "Download the usual board to edit");
  const clear = button("Use the usual board", () => (input.value = ""), ".link");
  return {
    node: el("div.board-file", {}, labelled("Your own board", input), el("div.row", {}, usual, clear)),
    read: () => input.files[0] && readText(input.files[0]),
  };
}

async function readText(file) {
  if (file.size > LARGEST_FILE_BYTES) throw new Refusal("too_large", `${file.name} is too large to be a board.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal("invalid_request", `${file.name} has changed or cannot be read. Choose it again.`);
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
