// The WebSocket to one game. It reconnects by itself, and sends again a choice that was never answered.

import { apiAddress, gamePath, isPassing } from "./api.js";

const BEAT_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

export class Line {
  #code;
  #token;
  #listener;
  #socket = null;
  #seq = null; // Null until this socket's snapshot has come.
  #choice = null;
  #awaitingWord = false;
  #failures = 0;
  #beatTimer;
  #retryTimer;
  #clockOffset = 0;
  #closed = new AbortController();

  /**
   * The listener gets `snapshot`, `update`, `presence` and `refused` with their frames; `dropped` when the line
   * is down and being retried; and `rejected` with an error frame when retrying would not help.
   */
  constructor(code, token, listener) {
    this.#code = code;
    this.#token = token;
    this.#listener = listener;
    const { signal } = this.#closed;
    addEventListener("online", () => this.#retryNow(), { signal });
    document.addEventListener("visibilitychange", () => this.#retryNow(), { signal });
    this.#connect();
  }

  /** The server's time in Unix seconds, whatever this device's clock says. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  choose(menu, option, args) {
    this.#choice = { type: "choose", menu, option, args };
    if (this.#seq !== null) this.#send(this.#choice);
  }

  close() {
    this.#closed.abort();
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    const address = apiAddress(`${gamePath(this.#code)}/ws`);
    this.#socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#socket.onopen = () => this.#send({ type: "hello", token: this.#token });
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#drop();
    this.#awaitingWord = true;
    this.#beatTimer = setInterval(() => this.#beat(), BEAT_MS);
  }

  // Silence is an unanswered ping, not a span of time: a hidden tab's timers may run only once a minute.
  #beat() {
    if (this.#awaitingWord) return this.#drop();
    this.#awaitingWord = true;
    this.#send({ type: "ping" });
  }

  #receive(frame) {
    this.#awaitingWord = false;
    if (frame.now) this.#clockOffset = frame.now - Date.now() / 1000;
    if (frame.type === "snapshot") this.#onSnapshot(frame);
    else if (frame.type === "update") this.#onUpdate(frame);
    else if (frame.type === "presence") this.#listener.presence(frame);
    else if (frame.type === "error") this.#onError(frame);
  }

  #onSnapshot(snapshot) {
    this.#advance(snapshot);
    if (this.#choice) this.#send(this.#choice);
    this.#listener.snapshot(snapshot);
  }

  #onUpdate(update) {
    if (update.seq !== this.#seq + 1) return this.#drop();
    this.#advance(update);
    this.#listener.update(update);
  }

  #advance({ seq, state }) {
    this.#seq = seq;
    if (state.menu?.id !== this.#choice?.menu) this.#choice = null;
    // While a choice keeps failing, the pauses keep growing.
    if (!this.#choice) this.#failures = 0;
  }

  #onError(error) {
    if (error.code === "bad_token" || error.code === "unknown_game") {
      this.close();
      this.#listener.rejected(error);
    } else if (this.#seq === null || isPassing(error.code)) {
      this.#drop(error.message); // What became of a choice is unknown until the next snapshot.
    } else if (error.code !== "stale_menu") {
      this.#choice = null;
      this.#listener.refused(error);
    }
  }

  #drop(reason) {
    this.#hangUp();
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // Spread out, so that a restarted server does not meet everyone at once.
    this.#retryTimer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
    this.#listener.dropped(reason);
  }

  #retryNow() {
    if (!this.#socket) this.#connect();
  }

  #hangUp() {
    clearInterval(this.#beatTimer);
    clearTimeout(this.#retryTimer);
    this.#seq = null;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #send(frame) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }
}
