// What this browser remembers: seats, clubs, a board and preferences. docs/play/browser.md gives the format.
//
// Each seat has a key of its own, so two tabs never overwrite each other's.

import { ROOT } from "./navigation.js";

const FORMAT = 1;
const PREFIX = `minipoly:${ROOT.pathname}:`;

// What the browser would not store (storage is full, or turned off) lasts as long as the page.
const unstored = new Map();

function read(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    const value = JSON.parse(localStorage.getItem(PREFIX + name));
    return value?.format === FORMAT ? value : null;
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ ...value, format: FORMAT }));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

function remove(name) {
  unstored.delete(name);
  if (read(name)) localStorage.removeItem(PREFIX + name);
}

function storedIds(kind) {
  const start = `${PREFIX}${kind}:`;
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  } catch {
    return [];
  }
}

/** The seat in this game, or null. Its `seat` is null while the join has not been answered, or a `host` has none. */
export function savedSeat(code) {
  const seat = read(`seat:${code}`);
  return typeof seat?.token === "string" ? seat : null;
}

/** Every seat, newest first. */
export function savedSeats() {
  const seats = storedIds("seat").map(savedSeat);
  return seats
    .filter((seat) => seat && (seat.seat !== null || seat.host))
    .sort((one, other) => other.saved - one.saved);
}

export function saveSeat(seat) {
  write(`seat:${seat.code}`, { ...seat, saved: Math.floor(Date.now() / 1000) });
}

/** Whether the seat will outlive the page. */
export function isStored(code) {
  return !unstored.has(`seat:${code}`);
}

export function forgetSeat(code) {
  remove(`seat:${code}`);
}

/** The request for a seat that is waiting for the host's answer, or null. */
export const savedRequest = (code) => read(`request:${code}`);
export const forgetRequest = (code) => remove(`request:${code}`);

export function saveRequest(code, request) {
  write(`request:${code}`, request);
  return request;
}

/** By the club's `id`, which outlives a change of its link. Its `you` is null until the club knows its `token`. */
export const savedClub = (id) => read(`club:${id}`);
export const savedClubs = () => storedIds("club").map(savedClub).filter(Boolean);
export const saveClub = (club) => write(`club:${club.id}`, club);
export const forgetClub = (id) => remove(`club:${id}`);
export const isClubStored = (id) => !unstored.has(`club:${id}`);

/** The board in the editor, as its file's keys and values, or undefined. */
export const savedBoard = () => read("board")?.document;

/** Returns whether it will outlive the page. */
export function saveBoard(document) {
  write("board", { document });
  return !unstored.has("board");
}

/** The same, as it last was without a mistake. */
export const savedDrawnBoard = () => read("drawn-board")?.document;
export const saveDrawnBoard = (document) => write("drawn-board", { document });

export function preferences() {
  return { name: "", sound: true, ...read("preferences") };
}

export function savePreferences(changes) {
  write("preferences", { ...preferences(), ...changes });
}
