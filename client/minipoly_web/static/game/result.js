// The action panel after the game: who won and why, how it went, and whether the dice were fair.

import { getRecord } from "../net/api.js";
import { button, el, fill, redraw } from "../page/dom.js";
import { announce, explain } from "../page/feedback.js";
import { money, msg, textOf } from "../page/i18n.js";
import { openGame, replayAddress, reviewAddress } from "../page/navigation.js";
import { saveSeat, savedSeat } from "../page/saved.js";
import { checkDice } from "../proof/dice.js";
import { piece } from "../table/art.js";
import { nameWithPiece, playerAt } from "../table/players.js";
import { worthChart } from "./chart.js";

export function resultPanel({ game, seat, state, controls, isSpectator }) {
  const { winners } = state.result;
  const won = winners.length > 1 ? msg("You share the win!") : msg("You win!");
  const heading = el("h2", winners.includes(seat) ? won : msg("Game over"));
  const reason = el("p", textOf(state.result, "text"));
  const outcome = el("div.outcome", el("div.winners", winners.map(piece)), heading, reason);
  const [links, proof, chart] = [el("div.row"), el("div"), el("div")];

  const saved = savedSeat(game.code);
  if (saved && !saved.finished) saveSeat({ ...saved, finished: true });
  loadRecord(proof, chart, game.code, saved);

  const draw = ({ next_game: next }) =>
    redraw(links, isSpectator && next, () => [
      isSpectator && next && button(msg("Watch the rematch"), () => openGame(next, { watching: true }), ".primary"),
      el("a.button", { href: reviewAddress(game.code) }, msg("How it was won")),
      el("a.button", { href: replayAddress(game.code) }, msg("Replay")),
    ]);
  const summary = el("div.card", outcome, controls.node, links, proof);
  return { node: el("div.result", summary, el("div.card.figures", standings(state), chart)), draw };
}

/** Fills in what needs the whole record: the dice check and the chart. */
async function loadRecord(node, chart, code, saved) {
  fill(node, el("p.muted", msg("Checking the dice…")));
  try {
    const record = await getRecord(code);
    const { ok, text } = checkDice(record, saved);
    const verdict = el("summary", ok ? msg("The dice check out.") : msg("The dice do NOT check out."));
    fill(node, el(ok ? "details.proof.passed" : "details.proof.failed", { open: !ok }, verdict, el("p", text)));
    fill(chart, worthChart(record.updates));
    announce(text);
  } catch (error) {
    const retry = button(msg("Check the dice"), () => loadRecord(node, chart, code, saved));
    fill(node, el("p.problem", explain(error)), retry);
  }
}

function standings(state) {
  // Games that the first release finished have no `places`.
  const { winners } = state.result;
  const others = state.players.filter(({ seat }) => !winners.includes(seat));
  others.sort((one, other) => one.out - other.out || other.worth - one.worth);
  const places = state.result.places ?? [winners, ...others.map(({ seat }) => [seat])];
  const rows = places.flat().map((seat) => {
    const player = playerAt(state, seat);
    const value = places.flat().indexOf(places.find((tied) => tied.includes(seat))[0]) + 1; // A tie shares a number.
    return el("li", { value }, nameWithPiece(player), el("b", player.out ? msg("Out") : money(player.worth)));
  });
  return el("ol.rows.standings", rows);
}
