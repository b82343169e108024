// Getting a seat: by joining, by the seat key from another device, or by asking the host. A seat key is its token.

import { msg } from "../page/i18n.js";
import { CODE_ALPHABET as ALPHABET, normalCode } from "../page/links.js";
import {
  forgetRequest,
  forgetSeat,
  savePreferences,
  saveRequest,
  saveSeat,
  savedClub,
  savedSeat,
} from "../page/saved.js";
import { Refusal, gamePath, createGame, getSnapshot, isTransient, request, requestWithRetries } from "./api.js";

const KEY_LENGTH = 24;
const OUR_KEY = new RegExp(`^[${ALPHABET}]{${KEY_LENGTH}}$`);
const ANY_TOKEN = /^[!-~]+$/;

export function randomKey() {
  const draws = crypto.getRandomValues(new Uint32Array(KEY_LENGTH));
  return Array.from(draws, (draw) => ALPHABET[draw % ALPHABET.length]).join("");
}

/** Our own tokens are shown in groups of four. Another program's is shown as it is. */
export function shownKey(token) {
  return OUR_KEY.test(token) ? token.match(/.{4}/g).join("-") : token;
}

/** The tokens that a typed key may stand for. In one of ours, case, spaces and dashes don't matter. */
export function tokensIn(typed) {
  const readings = [normalCode(typed)].filter((key) => OUR_KEY.test(key));
  return [...new Set([...readings, typed.trim()])].filter((token) => ANY_TOKEN.test(token));
}

/** Makes a game and, with a name, sits down at it. If two or more people play, this browser is their host. */
export async function makeGame(config, name) {
  const hosted = config.seats.filter((kind) => kind === "human").length > 1;
  const game = await createGame({ ...config, hosted, order: hosted ? "random" : "seats", names: name ? [name] : [] });
  if (hosted) saveUnseated(game, game.host_token, { host: true });
  // If this fails, the game's own page asks again.
  if (name) await takeSeat(game, name).catch((error) => error instanceof Refusal || Promise.reject(error));
  return game;
}

export function saveUnseated({ code, dice: { commitment } }, token, more = {}) {
  saveSeat({ code, token, seat: null, commitment, entropy: randomKey(), ...more });
}

/**
 * Joins a game. The token is saved before it is sent, so a lost reply or a second tab gets the same seat. A rematch is
 * joined with the token of the `previous` game, so that all of a person's devices get the seat that is kept for them.
 */
export async function takeSeat(game, name, previous = game.series?.previous) {
  if (!savedSeat(game.code)) saveUnseated(game, savedSeat(previous)?.token ?? randomKey());
  const seat = savedSeat(game.code);
  if (seat.seat !== null) return;
  saveSeat({ ...seat, name });
  const body = { name, token: seat.token, entropy: seat.entropy };
  const join = (more) => requestWithRetries(`${gamePath(game.code)}/players`, { body: { ...body, ...more } });
  // Someone whom the club no longer knows plays as a guest, and the table says so.
  const club = savedClub(game.club_id);
  const joined =
    (club?.you?.member && (await join({ member_token: club.token }).catch(ignoreBadToken))) || (await join());
  saveSeat({ ...seat, name, seat: joined.seat, entropy: joined.entropy_unused ? null : seat.entropy });
  savePreferences({ name });
}

/** Frees a seat in a game that has not started, and forgets it. */
export async function giveUpSeat({ code, token }) {
  await request(`${gamePath(code)}/actions`, { token, body: { type: "control", id: "leave" } }).catch(ignoreBadToken);
  forgetSeat(code);
}

/**
 * Asks the host for a seat, or with a saved request asks what has come of it. Returns the request while it stands,
 * with the `check` code that the host sees, and null once the seat is saved.
 */
export async function askForSeat({ code, dice: { commitment } }, { seat, name, token = randomKey() }) {
  const reply = await requestWithRetries(`${gamePath(code)}/players`, { body: { seat, name, token } }).catch(
    (error) => {
      if (!isTransient(error.code)) forgetRequest(code);
      throw error;
    },
  );
  if (reply.code) return saveRequest(code, { seat, name, token, check: reply.code });
  saveSeat({ code, token, seat, name, commitment, entropy: null });
  savePreferences({ name });
  forgetRequest(code);
  return null;
}

/** Saves the seat that a typed key belongs to, or throws a Refusal. */
export async function useSeatKey(code, typed) {
  for (const token of tokensIn(typed)) {
    const snapshot = await getSnapshot(code, token).catch(ignoreBadToken);
    if (!snapshot) continue;
    const { seat, game } = snapshot;
    const name = game.seats[seat]?.name;
    if (seat === null) saveUnseated(game, token, { host: true });
    else saveSeat({ code, token, seat, name, commitment: game.dice.commitment, entropy: null });
    return;
  }
  throw new Refusal("bad_token", msg("That key fits no seat in this game."), "token");
}

function ignoreBadToken(error) {
  if (error.code !== "bad_token") throw error;
}
