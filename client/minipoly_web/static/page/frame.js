// What every screen has round it.

import { el, fill } from "./dom.js";
import { ROOT } from "./places.js";

export function masthead(title, ...tools) {
  return el(
    "header.masthead",
    {},
    el("a.wordmark", { href: ROOT.href }, "minipoly"),
    el("h1", {}, title),
    el("div.tools", {}, tools),
  );
}

export function showProblem(screen, message) {
  const home = el("a.button.primary", { href: ROOT.href }, "Back to the start");
  fill(
    screen,
    masthead("Sorry"),
    el("main.alone", {}, el("section.card", {}, el("p", { role: "alert" }, message), home)),
  );
}

export function showLoading(screen, message) {
  fill(screen, masthead("One moment"), el("main.alone", {}, el("p.card", { role: "status" }, message)));
}
