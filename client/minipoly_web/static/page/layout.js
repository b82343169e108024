// The header of every screen but the first, and the screens that only say one thing.

import { el, fill } from "./dom.js";
import { msg } from "./i18n.js";
import { ROOT } from "./navigation.js";

export function pageHeader(title, ...tools) {
  const home = el("div.way-home", el("a.wordmark", { href: ROOT.href }, "minipoly"));
  return el("header.page-header", home, el("h1", title), el("div.tools", tools));
}

export function showProblem(screen, message) {
  const home = el("a.button.primary", { href: ROOT.href }, msg("Back to the start"));
  const card = el("section.card", el("p", { role: "alert" }, message), home);
  fill(screen, pageHeader(msg("Sorry")), el("main.narrow", card));
}

export function showLoading(screen, message) {
  fill(screen, pageHeader(msg("One moment")), el("main.narrow", el("p.card", { role: "status" }, message)));
}
