// Getting a seat: by joining, or by the seat key from another device. A seat key is the seat's token.

import { msg } from "../page/i18n.js";
import { CODE_ALPHABET as ALPHABET, normalCode } from "../page/links.js";
import { savePreferences, saveSeat, savedSeat } from "../page/saved.js";
import { Refusal, gamePath, getSnapshot, requestWithRetries } from "./api.js";

const KEY_LENGTH = 24;
const OUR_KEY = new RegExp(`^[${ALPHABET}]{${KEY_LENGTH}}$`);
const ANY_TOKEN = /^[!-~]+$/;

function randomKey() {
  const draws = crypto.getRandomValues(new Uint32Array(KEY_LENGTH));
  return Array.from(draws, (draw) => ALPHABET[draw % ALPHABET.length]).join("");
}

/** Our own tokens are shown in groups of four. Another program's is shown as it is. */
export function shownKey(token) {
  return OUR_KEY.test(token) ? token.match(/.{4}/g).join("-") : token;
}

/** Joins a game. The token is saved before it is sent, so a lost reply or a second tab gets the same seat. */
export async function takeSeat({ code, dice: { commitment } }, name) {
  const seat = savedSeat(code) ?? { code, token: randomKey(), seat: null, commitment, entropy: randomKey() };
  if (seat.seat !== null) return;
  saveSeat({ ...seat, name });
  const body = { name, token: seat.token, entropy: seat.entropy };
  const joined = await requestWithRetries(`${gamePath(code)}/players`, { body });
  saveSeat({ ...seat, name, seat: joined.seat });
  savePreferences({ name });
}

/** Saves the seat that a typed key belongs to, or throws a Refusal. */
export async function useSeatKey(code, typed) {
  const readings = [normalCode(typed)].filter((key) => OUR_KEY.test(key));
  for (const token of new Set([...readings, typed.trim()])) {
    const snapshot = ANY_TOKEN.test(token) && (await getSnapshot(code, token).catch(ignoreBadToken));
    if (!snapshot) continue;
    const { seat, game } = snapshot;
    saveSeat({ code, token, seat, name: game.seats[seat].name, commitment: game.dice.commitment, entropy: null });
    return;
  }
  throw new Refusal("bad_token", msg("That key fits no seat in this game."), "token");
}

function ignoreBadToken(error) {
  if (error.code !== "bad_token") throw error;
}
