// Addresses and moving between them. All are relative to where this file was served from, so any sub-path works.

export const ROOT = new URL("../../", import.meta.url);

export const EDITOR = new URL("editor", ROOT);

export function gameAddress(code) {
  return new URL(`g/${encodeURIComponent(code)}`, ROOT).href;
}

/** It opens at the update `seq`, or else at the start. */
export function replayAddress(code, seq) {
  return `${gameAddress(code)}?replay${seq ? `=${seq}` : ""}`;
}

export function reviewAddress(code) {
  return `${gameAddress(code)}?review`;
}

export function clubAddress(code) {
  return new URL(`c/${encodeURIComponent(code)}`, ROOT).href;
}

/** With a member's `key`, the club's page signs in. */
export function openClub({ code, key }) {
  history.pushState(null, "", clubAddress(code) + (key ? `#key=${key}` : ""));
  reopen();
}

/** Shows a game without loading the page again. `watching` says that the user wants no seat there. */
export function openGame(code, { watching = false } = {}) {
  history.pushState({ watching }, "", gameAddress(code));
  reopen();
}

export function isWatching() {
  return Boolean(history.state?.watching);
}

export function setWatching(watching) {
  history.replaceState({ watching }, "");
}

/** Builds the current screen afresh, for when the user's seat has changed. */
export function reopen() {
  dispatchEvent(new PopStateEvent("popstate"));
}
