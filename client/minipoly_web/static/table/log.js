// What has happened and what has been said, newest last.

import { el } from "../page/dom.js";
import { msg, textOf, tr } from "../page/i18n.js";
import { piece } from "./art.js";
import { nameAt } from "./players.js";

const LINES_KEPT = 300;
const TICKER_LINES = 3;
const NEAR_THE_END_PX = 40;

/** Returns the log's `node`; a `ticker` of its last few lines, for a phone, where it is out of sight; and `add`. */
export function gameLog() {
  const lines = el("ol");
  const node = el("div.log", { tabindex: 0, role: "group", "aria-label": tr("Game log") }, lines);
  const ticker = el("ol.ticker", { "aria-hidden": "true" });

  // Someone who has scrolled back to read is left where they are.
  let following = true;
  let lastTop = 0;
  node.addEventListener("scroll", () => {
    if (node.scrollHeight - node.scrollTop - node.clientHeight < NEAR_THE_END_PX) following = true;
    else if (node.scrollTop < lastTop) following = false;
    lastTop = node.scrollTop;
  });
  const follow = () => following && (node.scrollTop = node.scrollHeight);
  new ResizeObserver(follow).observe(node);

  const add = (events, state) => {
    lines.append(...events.filter(({ text }) => text).map((event) => line(event, state)));
    while (lines.childElementCount > LINES_KEPT) lines.firstChild.remove();
    ticker.replaceChildren(...[...lines.children].slice(-TICKER_LINES).map((each) => each.cloneNode(true)));
    follow();
  };
  return { node, ticker, add, clear: () => lines.replaceChildren() };
}

function line(event, state) {
  const seat = event.seat ?? event.payer ?? event.payee ?? null;
  const chat = event.kind === "chat" && msg("{player}: {text}", { player: nameAt(state, seat), text: event.text });
  return el("li", { "data-kind": event.kind }, seat !== null && piece(seat), el("span", chat || textOf(event, "text")));
}

/** An event as a screen reader should say it. */
export function spoken(event, state) {
  if (event.kind !== "chat") return textOf(event, "text");
  return msg("{player} says: {text}", { player: nameAt(state, event.seat), text: event.text });
}
