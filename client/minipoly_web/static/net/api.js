// The REST side of the server.

import { pause } from "../page/dom.js";
import { ROOT } from "../page/places.js";

const PATIENCE_MS = 20_000;
const RETRY_PAUSES_MS = [500, 1000, 2000, 4000];

/** The server said no, or could not be asked: a code for the program, and a sentence for people. */
export class Refusal extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function isPassing(code) {
  return code === "unavailable" || code === "rate_limited";
}

export function apiAddress(path) {
  return new URL(`api/v1/${path}`, ROOT);
}

export function gamePath(code) {
  return `games/${encodeURIComponent(code)}`;
}

async function request(path, { body, token } = {}) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  const options = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), cache: "no-store" };
  let response, reply;
  try {
    response = await fetch(apiAddress(path), { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    reply = await response.json();
  } catch {
    throw new Refusal("unavailable", "The server cannot be reached. Try again in a moment.");
  }
  if (response.ok) return reply;
  const { code = "unavailable", message = `The server answered with error ${response.status}.` } = reply?.error ?? {};
  throw new Refusal(code, message);
}

/** For a request that is harmless to repeat: tries again for a few seconds while the server is away. */
async function insist(path, options) {
  for (const wait of RETRY_PAUSES_MS) {
    try {
      return await request(path, options);
    } catch (error) {
      if (!isPassing(error.code)) throw error;
      await pause(wait);
    }
  }
  return request(path, options);
}

let knownRulesets = null;

export async function getRulesets() {
  knownRulesets ??= (await insist("rulesets")).rulesets;
  return knownRulesets;
}

export async function getPublicGames(status) {
  return (await request(`games?status=${status}&limit=10`)).games;
}

export function createGame(terms) {
  return request("games", { body: terms });
}

export function getSnapshot(code, token) {
  return request(gamePath(code), { token });
}

/** `join` brings its own token, which makes it harmless to repeat. */
export function joinGame(code, join) {
  return insist(`${gamePath(code)}/players`, { body: join });
}

export function act(code, token, action) {
  return request(`${gamePath(code)}/actions`, { body: action, token });
}

/** The whole record, from all of its pages. */
export async function getRecord(code) {
  const updates = [];
  for (let after = 0; ;) {
    const page = await insist(`${gamePath(code)}/record?after=${after}`);
    updates.push(...page.updates);
    if (page.next === null) return { game: page.game, board: page.board, updates };
    after = page.next;
  }
}
