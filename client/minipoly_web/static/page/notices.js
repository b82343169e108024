// Telling the visitor what happened, and what went wrong.

import { Refusal } from "../net/api.js";
import { el } from "./dom.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 20;

let toastTimer;

export function toast(message) {
  document.getElementById("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  document.getElementById("toast").replaceChildren();
}

/** Has a screen reader say this, after whatever it is saying. */
export function announce(text) {
  const region = document.getElementById("announcer");
  region.append(el("p", {}, text));
  if (region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstChild.remove();
}

/** A refusal's sentence. Any other error is a bug, and is thrown on. */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** Wraps a request so that it runs once however often it is clicked meanwhile, and its refusal is shown. */
export function once(work, complain = toast) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await work();
    } catch (error) {
      complain(explain(error));
    } finally {
      busy = false;
    }
  };
}

/** A form that runs `work` once for each submission, and shows a refusal above its last child. */
export function form(work, ...children) {
  const problem = el("p.problem", { role: "alert" });
  const attempt = () => {
    problem.textContent = "";
    return work();
  };
  const onsubmit = once(attempt, (message) => (problem.textContent = message));
  return el("form", { onsubmit }, children.slice(0, -1), problem, children.at(-1));
}
