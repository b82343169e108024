// Picks the screen that the address names.

import { showGame } from "../game/screen.js";
import { showReplay } from "../game/replay.js";
import { showHome } from "../home/screen.js";
import { closeDialog } from "./dialog.js";
import { el, fill } from "./dom.js";
import { showProblem } from "./frame.js";
import { explain } from "./notices.js";
import { ROOT, codeInLink } from "./places.js";

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  closeDialog();
  scrollTo(0, 0);
  // Each screen gets a node of its own, so a late reply to one that was left draws nowhere.
  const screen = el("div.screen");
  fill(document.getElementById("screen"), screen);
  const code = codeInLink(location.pathname.slice(ROOT.pathname.length - 1));
  try {
    if (!code) await showHome(screen, leaving.signal);
    else if (new URLSearchParams(location.search).has("replay")) await showReplay(screen, code, leaving.signal);
    else await showGame(screen, code, leaving.signal);
  } catch (error) {
    showProblem(screen, explain(error));
  }
}

// The icon's address is relative, and would move with the page's.
const icon = document.querySelector("link[rel=icon]");
icon.setAttribute("href", icon.href);

addEventListener("popstate", route);
route();
