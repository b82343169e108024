// The REST side of the server.

import { sleep } from "../page/dom.js";
import { msg, textOf } from "../page/i18n.js";
import { ROOT } from "../page/navigation.js";

const TIMEOUT_MS = 20_000;
const RETRY_PAUSES_MS = [500, 1000, 2000, 4000];

/** The server said no, or could not be asked. `text` is a Message, and `field` is the path of the value at fault. */
export class Refusal extends Error {
  constructor(code, text, field) {
    super(String(text));
    Object.assign(this, { code, text, field });
  }

  static received(error) {
    return new Refusal(error.code, textOf(error, "message"), error.field);
  }
}

export function isTransient(code) {
  return code === "unavailable" || code === "rate_limited";
}

export function apiAddress(path) {
  return new URL(`api/v1/${path}`, ROOT);
}

export function gamePath(code) {
  return `games/${encodeURIComponent(code)}`;
}

export async function request(path, { body, token, key } = {}) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["X-Minipoly-Key"] = key;
  const options = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), cache: "no-store" };
  let response, reply;
  try {
    response = await fetch(apiAddress(path), { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    reply = await response.json();
  } catch {
    throw new Refusal("unavailable", msg("The server cannot be reached. Try again in a moment."));
  }
  if (response.ok) return reply;
  if (reply?.error) throw Refusal.received(reply.error);
  throw new Refusal("unavailable", msg("The server answered with error {status}.", { status: response.status }));
}

/** For a request that is harmless to repeat: tries again for a few seconds while the server is away. */
export async function requestWithRetries(path, options) {
  for (const wait of RETRY_PAUSES_MS) {
    try {
      return await request(path, options);
    } catch (error) {
      if (!isTransient(error.code)) throw error;
      await sleep(wait);
    }
  }
  return request(path, options);
}

let knownRulesets = null;

export async function getRulesets() {
  knownRulesets ??= (await requestWithRetries("rulesets")).rulesets;
  return knownRulesets;
}

/** Those that are waiting or being played, with the tables that have someone there first. */
export async function getPublicGames() {
  const pages = await Promise.all(["waiting", "playing"].map((status) => request(`games?status=${status}&limit=100`)));
  return pages.flatMap(({ games }) => games).sort((one, other) => !one.present - !other.present);
}

let serverKey = null;

/** The operator's key, for a server that wants one to create games. It is kept only until the page is closed. */
export function useServerKey(key) {
  serverKey = key;
}

export function createClub(name) {
  return request("clubs", { body: { name }, key: serverKey });
}

/** A club's game needs the `token` of a member. */
export function createGame({ token, ...config }) {
  return request("games", { body: config, key: serverKey, token }).catch((error) => {
    if (error.field?.startsWith("names.")) error.field = "name";
    throw error.code === "too_large" ? boardTooLarge() : error; // Nothing else in the request can be large.
  });
}

export function boardTooLarge() {
  return new Refusal("too_large", msg("This file is too large to be a board."), "board_toml");
}

export function getSnapshot(code, token) {
  return request(gamePath(code), { token });
}

/** The events ahead of a cursor, as `{events, earlier}`. */
export function getLog(code, before) {
  return request(`${gamePath(code)}/log?before=${encodeURIComponent(before)}`);
}

/** The whole record, from all of its pages. */
export async function getRecord(code) {
  const updates = [];
  for (let after = 0; ;) {
    const page = await requestWithRetries(`${gamePath(code)}/record?after=${after}`);
    updates.push(...page.updates);
    if (page.next === null) return { game: page.game, board: page.board, updates };
    after = page.next;
  }
}
