// Board files. The server reads, checks and writes them; the page never decodes or parses one.

import { msg } from "../page/i18n.js";
import { Refusal, apiAddress, boardTooLarge, request } from "./api.js";

const LARGEST_FILE_BYTES = 256 * 1024; // Only to spare the browser. The server has the real limit.

const pathOf = (ruleset) => `rulesets/${encodeURIComponent(ruleset.id)}/board`;

/** This and the next two resolve to `{toml, document, board, settings, problem, note}`. */
export function checkDocument(ruleset, document) {
  return check(ruleset, { document: JSON.stringify(document) });
}

export async function checkFile(ruleset, file) {
  if (file.size > LARGEST_FILE_BYTES) throw boardTooLarge();
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal("invalid_request", msg("This file cannot be read. Choose it again."), "board_toml");
  });
  return check(ruleset, {
    file: btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join("")),
  });
}

/** Without a name, the usual board. */
export async function checkOffered(ruleset, name = "") {
  const reply = await fetch(apiAddress(`${pathOf(ruleset)}?name=${encodeURIComponent(name)}`)).catch(() => null);
  if (!reply?.ok) throw new Refusal("unavailable", msg("The server cannot be reached. Try again in a moment."));
  return checkFile(ruleset, await reply.blob());
}

function check(ruleset, body) {
  return request(pathOf(ruleset), { body }).catch((error) => {
    throw error.code === "too_large" ? boardTooLarge() : error;
  });
}
