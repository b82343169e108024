// Checks a finished game's dice against its revealed secret, by the protocol's formula.

import { counted } from "../page/dom.js";
import { hmacSha256, sha256 } from "./sha256.js";

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

function draw(secret, entropy, number, sides) {
  const digest = hmacSha256(secret, new TextEncoder().encode(`${entropy}:${number}`));
  return digest.reduce((remainder, byte) => (remainder * 256 + byte) % sides, 0) + 1;
}

/** Returns `{fair, text}`. `seat` is what this browser saved when it joined, or null. */
export function checkDice({ game, updates }, seat) {
  const draws = updates.flatMap(({ seq, events }) =>
    events.flatMap(({ dice = [], sides }) => dice.map((value) => ({ seq, sides, value }))),
  );
  const fault = faultInRecord(game, updates) ?? faultInPromise(game, seat) ?? faultInDraws(game.dice, draws);
  if (fault) return { fair: false, text: `The dice do not check out: ${fault}.` };
  const promise = seat?.entropy ? "was fixed before you joined, mixed with your own randomness" : "fits the commitment";
  return { fair: true, text: `The dice check out: ${counted(draws.length, "draw")} from a secret that ${promise}.` };
}

function faultInRecord({ dice }, updates) {
  const gap = updates.findIndex((update, index) => update.seq !== index + 1);
  if (gap >= 0) return `update ${gap + 1} is missing from the record`;
  if (updates.at(-1)?.state.status !== "finished") return "the record stops before the end";
  if (!dice.secret) return "the secret was not revealed";
  if (toHex(sha256(fromHex(dice.secret))) !== dice.commitment) return "the secret does not fit the commitment";
  return null;
}

function faultInPromise({ dice }, seat) {
  if (!seat) return null;
  if (seat.commitment !== dice.commitment) return "the commitment is not the one that you saved when you joined";
  if (seat.entropy && !dice.entropy.split(",").includes(seat.entropy)) return "your randomness was left out";
  return null;
}

function faultInDraws(dice, draws) {
  const secret = fromHex(dice.secret);
  for (const [number, { seq, sides, value }] of draws.entries()) {
    const due = draw(secret, dice.entropy, number, sides);
    if (value !== due) return `draw ${number}, in update ${seq}, was ${value} but should have been ${due}`;
  }
  return null;
}
