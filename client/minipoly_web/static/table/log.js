// What has happened and what has been said, newest last.

import { button, el, fill } from "../page/dom.js";
import { oneAtATime, toast } from "../page/feedback.js";
import { msg, seatName, textOf, tr } from "../page/i18n.js";
import { piece } from "./art.js";
import { nameAt } from "./players.js";

const TICKER_LINES = 3;
const NEAR_THE_END_PX = 40;

/**
 * Returns the log's `node`; a `ticker` of its last few lines, for a phone, where it is out of sight; `add`; and `clear`,
 * which takes the cursor for what came earlier. `getPage` fetches those events when the reader scrolls back to them.
 */
export function gameLog(getPage) {
  const lines = el("ol");
  const ticker = el("ol.ticker", { "aria-hidden": "true" });
  let earlier, latestState;

  const showEarlier = oneAtATime(async () => {
    const cursor = earlier;
    const page = await getPage(cursor);
    if (cursor !== earlier) return;
    const fromTheEnd = node.scrollHeight - node.scrollTop;
    lines.prepend(...linesOf(page.events, latestState));
    setEarlier(page.earlier);
    node.scrollTop = node.scrollHeight - fromTheEnd;
  });
  const more = button(msg("Show earlier"), showEarlier, ".link");
  const setEarlier = (cursor) => (more.hidden = !(earlier = cursor));
  const node = el("div.log", { tabindex: 0, role: "group", "aria-label": tr("Game log") }, more, lines);

  // Someone who has scrolled back to read is left where they are.
  let following = true;
  let lastTop = 0;
  node.addEventListener("scroll", () => {
    if (node.scrollHeight - node.scrollTop - node.clientHeight < NEAR_THE_END_PX) following = true;
    else if (node.scrollTop < lastTop) following = false;
    lastTop = node.scrollTop;
    if (earlier && !following && node.scrollTop < node.clientHeight) showEarlier();
  });
  const follow = () => following && (node.scrollTop = node.scrollHeight);
  new ResizeObserver(follow).observe(node);

  const add = (events, state) => {
    lines.append(...linesOf(events, (latestState = state)));
    ticker.replaceChildren(...[...lines.children].slice(-TICKER_LINES).map((each) => each.cloneNode(true)));
    follow();
  };
  const clear = (cursor) => {
    fill(lines);
    setEarlier(cursor);
  };
  /** Repeats the last line above everything else, if it is out of sight. A screen reader has already said it. */
  const pointOut = () => {
    if ([lines, ticker].some((list) => isInSight(list.lastChild))) return;
    toast(el("span.said", { "aria-hidden": "true" }, lines.lastChild.lastChild.cloneNode(true)));
  };
  return { node, ticker, add, clear, pointOut };
}

function isInSight(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

const linesOf = (events, state) => events.filter(({ text }) => text).map((event) => line(event, state));
const speaker = (event, state) => (event.name ? seatName(event) : nameAt(state, event.seat));

function line(event, state) {
  const seat = event.seat ?? event.payer ?? event.payee ?? null;
  const chat = event.kind === "chat" && msg("{player}: {text}", { player: speaker(event, state), text: event.text });
  return el("li", { "data-kind": event.kind }, seat !== null && piece(seat), el("span", chat || textOf(event, "text")));
}

/** An event as a screen reader should say it. */
export function spoken(event, state) {
  if (event.kind !== "chat") return textOf(event, "text");
  return msg("{player} says: {text}", { player: speaker(event, state), text: event.text });
}
