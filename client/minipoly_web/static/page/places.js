// Addresses and moving between them. All are relative to where this file was served from, so any sub-path works.

export const ROOT = new URL("../../", import.meta.url);

export function gameAddress(code) {
  return new URL(`g/${encodeURIComponent(code)}`, ROOT).href;
}

export function replayAddress(code) {
  return `${gameAddress(code)}?replay`;
}

/** A code or a seat key as the server knows it: case, spaces and dashes don't matter. */
export function normalCode(typed) {
  return typed.replace(/[\s\-\u2010-\u2015]/g, "").toUpperCase();
}

/** The code in a game's link, or null if the text is no such link. */
export function codeInLink(link) {
  const found = /\/g\/([^/?#]+)\/?(?:[?#].*)?$/.exec(link.trim());
  return found && normalCode(found[1].replaceAll("%20", ""));
}

/** Shows another screen without loading the page again. `watching` says that the visitor wants no seat there. */
export function go(address, { watching = false } = {}) {
  history.pushState({ watching }, "", address);
  reopen();
}

export function isWatching() {
  return Boolean(history.state?.watching);
}

export function setWatching(watching) {
  history.replaceState({ watching }, "");
}

/** Builds the current screen afresh, for when the visitor's seat has changed. */
export function reopen() {
  dispatchEvent(new PopStateEvent("popstate"));
}
