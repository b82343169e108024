// Steps through a game's record, on the same table as a live game.

import { getRecord, getRulesets } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { chime } from "../page/chime.js";
import { button, el, fill, redraw, sleep } from "../page/dom.js";
import { joined, msg, textOf, tr } from "../page/i18n.js";
import { pageHeader, showLoading, showProblem } from "../page/layout.js";
import { gameAddress, reviewAddress } from "../page/navigation.js";
import { savedSeat } from "../page/saved.js";
import { isToMove } from "../table/players.js";
import { openRules } from "../table/rules.js";
import { Table } from "../table/table.js";
import { onShortcut } from "./keys.js";

const STEP_MS = 600;
const UPDATES_IN_LOG = 40;

export async function showReplay(screen, code, signal) {
  showLoading(screen, msg("Fetching the record of game {code}…", { code }));
  const [rulesets, record] = await Promise.all([getRulesets(), getRecord(code)]);
  if (signal.aborted) return;
  const updates = record.updates.filter(({ state }) => state.status !== "waiting");
  if (!updates.length) return showProblem(screen, msg("This game has not started, so there is nothing to replay."));
  const ruleset = rulesets.find(({ id }) => id === record.game.ruleset);
  const table = replayTable({ ...record, seat: null, ruleset }, updates, signal);
  const rules = button(msg("Rules"), () => openRules(ruleset, record.game.settings));
  const back = el("a.button", { href: gameAddress(code) }, msg("Leave the replay"));
  const title = tr("Replay of {code}", { code });
  document.title = `${title} · minipoly`;
  fill(screen, pageHeader(title, rules, back), record.game.status === "playing" && turnSign(code, signal), table.node);
}

/** Stays connected to a game that is still being played, to call its player back. */
function turnSign(code, signal) {
  const [saved, sign, title] = [savedSeat(code), el("p.banner", { role: "status" }), document.title];
  const follow = ({ state }) => {
    const mine = isToMove(state, saved.seat);
    const link = el("a", { href: gameAddress(code) }, msg("It is your move: back to the game"));
    if (redraw(sign, mine, () => mine && link) && mine) chime();
    document.title = mine ? [tr("● Your turn"), title].join(" · ") : title;
  };
  const ignore = () => {};
  const listener = {
    snapshot: follow,
    update: follow,
    controls: ignore,
    presence: ignore,
    dropped: ignore,
    rejected: ignore,
  };
  if (saved) new Socket(code, saved.token, listener, signal);
  return sign;
}

function replayTable(session, updates, signal) {
  let index = null;
  let playback = null; // Identifies the running playback loop, so that an older loop knows to stop.
  const caption = el("p");
  const oninput = () => seek(slider.valueAsNumber);
  const slider = el("input", { type: "range", min: 0, max: updates.length - 1, "aria-label": tr("Step"), oninput });
  const step = (by) => () => seek(index + by);
  const play = button(msg("Play"), () => (playback ? stop() : playToEnd()), ".primary");
  const buttons = el("div.row.even", button(msg("Back"), step(-1)), play, button(msg("Next"), step(1)));
  const table = new Table(session, replayPanel(session.game, caption, slider, buttons));

  function seek(to) {
    stop();
    if (updates[to]) show(to);
  }

  function show(to) {
    const isNext = index !== null && to === index + 1;
    index = slider.value = to;
    const { state } = updates[to];
    const place = msg("Step {step} of {steps}.", { step: to + 1, steps: updates.length });
    fill(caption, state.result ? joined([place, textOf(state.result, "text")], "sentences") : place);
    if (isNext) return table.animate(updates[to]);
    const recent = updates.slice(Math.max(0, to - UPDATES_IN_LOG), to + 1);
    return table.reset({ state, events: recent.flatMap(({ events }) => events) });
  }

  async function playToEnd() {
    const mine = (playback = Symbol());
    fill(play, msg("Pause"));
    if (!updates[index + 1]) show(0);
    while (playback === mine && updates[index + 1] && !signal.aborted) await show(index + 1).then(() => sleep(STEP_MS));
    if (playback === mine) stop();
  }

  function stop() {
    playback = null;
    fill(play, msg("Play"));
  }

  onShortcut(signal, ({ key }) => ({ ArrowLeft: step(-1), ArrowRight: step(1) })[key]?.());
  show(indexInAddress(updates));
  return table;
}

function replayPanel({ code, status }, ...parts) {
  const review = status === "finished" && el("a.button", { href: reviewAddress(code) }, msg("How it was won"));
  const heading = el("div.row.spread", el("h2", msg("Replay")), review);
  return el("section.action-panel.card", { "aria-label": tr("Replay") }, heading, parts);
}

/** Of the update that `?replay=SEQ` names, or else of the first. */
function indexInAddress(updates) {
  const wanted = Number(new URLSearchParams(location.search).get("replay"));
  const index = updates.findIndex(({ seq }) => seq >= wanted);
  return Math.max(0, index);
}
