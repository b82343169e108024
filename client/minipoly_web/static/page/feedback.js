// Telling the user what happened, and what went wrong.

import { Refusal } from "../net/api.js";
import { el, fill } from "./dom.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 20;

let toastTimer;

/** Shows a message for a few seconds. With no message, removes the one on show. */
export function toast(message) {
  const node = fill(document.getElementById("toast"), message);
  // Showing it afresh puts it above a dialog that has opened since.
  node.togglePopover(false);
  node.togglePopover(Boolean(message));
  clearTimeout(toastTimer);
  if (message) toastTimer = setTimeout(toast, TOAST_MS);
}

/** Has a screen reader say this, after whatever it is saying. */
export function announce(text) {
  const region = document.getElementById("announcer");
  region.append(el("p", text));
  if (region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstChild.remove();
}

/** A Refusal's sentence. Any other error is a bug, and is rethrown. */
export function explain(error) {
  if (error instanceof Refusal) return error.text;
  throw error;
}

/** Makes an event handler that ignores further events while `work` runs, and shows a Refusal with `show`. */
export function oneAtATime(work, show = toast) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await work();
    } catch (error) {
      show(explain(error), error.field);
    } finally {
      busy = false;
    }
  };
}
