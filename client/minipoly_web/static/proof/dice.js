// Checks a finished game's dice against its revealed secret. It is held to the same test vectors as `minipoly verify`.

import { joined, msg, plural, seatName } from "../page/i18n.js";
import { hmacSha256, sha256 } from "./sha256.js";

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

function draw(secret, entropy, number, sides) {
  const digest = hmacSha256(secret, new TextEncoder().encode(`${entropy}:${number}`));
  return digest.reduce((remainder, byte) => (remainder * 256 + byte) % sides, 0) + 1;
}

/** Returns `{ok, text}`. `savedSeat` is what this browser saved when it asked to join, or null. */
export function checkDice(record, savedSeat) {
  const saved = savedSeat?.seat === null ? null : savedSeat; // A refused join's entropy is rightly not in the game.
  if (record.game.status !== "finished") {
    const text = msg("The dice cannot be checked yet: the game is not finished, so its secret is hidden.");
    return { ok: false, text };
  }
  const draws = record.updates.flatMap(({ seq, events, state: { round } }) =>
    events.flatMap(({ dice = [], sides }) => dice.map((die) => ({ seq, round, sides, die }))),
  );
  const flaw =
    flawInRecord(record) ?? flawInDraws(record.game.dice, draws) ?? flawInUpdates(record) ?? flawInSeat(record, saved);
  if (flaw) return { ok: false, text: joined([msg("The dice do NOT check out."), flaw], "sentences") };
  const passed = plural(
    "The dice check out: {count} draw follows from the secret that the server committed to.",
    "The dice check out: all {count} draws follow from the secret that the server committed to.",
    { count: draws.length },
  );
  const matched = saved?.entropy
    ? msg("The commitment and entropy saved with your seat matched.")
    : msg("The commitment saved with your seat matched.");
  return { ok: true, text: saved ? joined([passed, matched], "sentences") : passed };
}

function flawInRecord({ game: { dice }, updates }) {
  const gap = updates.findIndex((update, index) => update.seq !== index + 1);
  if (gap >= 0) return msg("Update {seq} is missing.", { seq: gap + 1 });
  if (updates.at(-1)?.state.status !== "finished")
    return msg("The record stops at update {seq}, before the end of the game.", { seq: updates.length });
  const fits = /^([0-9a-f]{2})+$/i.test(dice.secret) && toHex(sha256(fromHex(dice.secret))) === dice.commitment;
  return fits ? null : msg("The secret does not fit the commitment.");
}

function flawInDraws(dice, draws) {
  const secret = fromHex(dice.secret);
  for (const [number, { seq, round, sides, die }] of draws.entries()) {
    const due = draw(secret, dice.entropy ?? "", number, sides);
    const which = msg("Draw {n}, in update {seq} (round {round})", { n: number, seq, round });
    if (!(sides >= 1)) return msg("{draw}, has no number of sides.", { draw: which });
    if (die !== due)
      return msg("{draw}, shows {die} where the secret and the entropy give {due}.", { draw: which, die, due });
  }
  return null;
}

function flawInUpdates({ game, updates }) {
  const parts = ["commitment", "entropy", "secret"];
  const differs = ({ dice }) => parts.some((part) => (dice?.[part] ?? game.dice[part]) !== game.dice[part]);
  const seq = updates.find(differs)?.seq;
  return seq && msg("Update {seq} announces another commitment, entropy or secret than the game's.", { seq });
}

function flawInSeat({ game: { dice }, updates }, saved) {
  if (!saved) return null;
  if (saved.commitment !== dice.commitment) return msg("The commitment is not the one that you saved when you joined.");
  // The game's entropy is each person's, in seat order, joined by commas.
  const people = updates.at(-1).state.players.filter(({ kind }) => kind === "human");
  const used = dice.entropy?.split(",")[people.findIndex(({ seat }) => seat === saved.seat)];
  if (!saved.entropy || saved.entropy === used) return null;
  const player = seatName(saved);
  return msg("The entropy of {player}'s seat is not the one that you sent when you joined.", { player });
}
