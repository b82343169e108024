// Picks the screen that the address names.

import { showClub } from "../club/screen.js";
import { showGame } from "../game/screen.js";
import { showReplay } from "../game/replay.js";
import { showHome } from "../home/screen.js";
import { showReview } from "../review/screen.js";
import { closeDialog } from "./dialog.js";
import { el, fill } from "./dom.js";
import { explain } from "./feedback.js";
import { tr } from "./i18n.js";
import { showProblem } from "./layout.js";
import { codeIn } from "./links.js";
import { EDITOR, ROOT } from "./navigation.js";

let currentScreen = new AbortController();

async function route() {
  currentScreen.abort();
  currentScreen = new AbortController();
  closeDialog();
  scrollTo(0, 0);
  // Each screen gets a node of its own, so a late reply to one that was left draws nowhere.
  const screen = el("div.screen");
  fill(document.getElementById("screen"), screen);
  try {
    const code = codeInAddress();
    if (location.pathname.startsWith(`${ROOT.pathname}c/`)) await showClub(screen, currentScreen.signal);
    else if (location.pathname === EDITOR.pathname) await (await import("../editor/screen.js")).showEditor(screen);
    else if (!code) await showHome(screen, currentScreen.signal);
    else if (new URLSearchParams(location.search).has("replay")) await showReplay(screen, code, currentScreen.signal);
    else if (new URLSearchParams(location.search).has("review")) await showReview(screen, code, currentScreen.signal);
    else await showGame(screen, code, currentScreen.signal);
  } catch (error) {
    showProblem(screen, explain(error));
  }
}

/** Null on the first page. An address that holds no code is passed on as it is, for the server to refuse. */
function codeInAddress() {
  const [, typed] = /^g\/([^/]+)/.exec(location.pathname.slice(ROOT.pathname.length)) ?? [];
  const decoded = new URLSearchParams(`code=${typed}`).get("code"); // Unlike `decodeURIComponent`, it never throws.
  return typed ? (codeIn(`${ROOT.origin}/g/${decoded}`) ?? decoded) : null;
}

document.getElementById("announcer").ariaLabel = tr("What just happened");

// The icon's address is relative, and would move with the page's.
const icon = document.querySelector("link[rel=icon]");
icon.setAttribute("href", icon.href);

addEventListener("popstate", route);
route();
