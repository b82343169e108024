// The WebSocket to one game. It reconnects by itself, and sends again whatever the server has not answered.

import { ROOT } from "../page/navigation.js";
import { Refusal, apiAddress, gamePath, isTransient } from "./api.js";

const PING_MS = 10_000;
const WAKING_PING_MS = 2000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

export class Socket {
  #code;
  #token;
  #listener;
  #socket = null;
  #seq = null; // Null until this connection's snapshot has come.
  #state = null;
  #unanswered = new Map(); // Oldest first, by the action's `key` or, for a choice, its menu's id.
  #awaitingFrame = false;
  #failures = 0;
  #timer; // For the next ping, or the next try to connect.
  #probe = null; // Aborts the request that asks whether the server is back.
  #clockOffset = 0;

  /**
   * The listener gets `snapshot`, `update`, `controls` and `presence` with their frames; `dropped` when the connection
   * is down and being retried; and `rejected` with a Refusal when retrying would not help. `signal` closes it for good.
   */
  constructor(code, token, listener, signal) {
    this.#code = code;
    this.#token = token;
    this.#listener = listener;
    const wake = () => document.hidden || this.#wake();
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#connect();
  }

  get isConnected() {
    return this.#seq !== null;
  }

  /** The server's time in Unix seconds, whatever this device's clock says. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** Resolves to the game's state once the action has taken effect, or rejects with a Refusal. */
  act(action) {
    // A menu can be answered only once. For any other action, the key is what makes a repeat harmless.
    const frame = action.menu ? action : { ...action, key: crypto.getRandomValues(new Uint32Array(2)).join("-") };
    if (this.isConnected) this.#send(frame);
    return new Promise((resolve, reject) => this.#unanswered.set(frame.menu ?? frame.key, { frame, resolve, reject }));
  }

  #connect() {
    this.#close();
    const address = apiAddress(`${gamePath(this.#code)}/ws`);
    this.#socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#socket.onopen = () => this.#send({ type: "hello", token: this.#token, controls: true });
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#reconnect();
    this.#expectFrame(PING_MS);
  }

  /** A socket may have died while the device slept or changed networks, and would still look open. */
  #wake() {
    if (!this.#socket) return this.#connectIfServerIsUp();
    this.#ping(WAKING_PING_MS);
  }

  #ping(patience) {
    this.#send({ type: "ping" });
    this.#expectFrame(patience);
  }

  // A connection counts as dead after an unanswered ping, not after a set time, since a hidden tab's timers run late.
  #expectFrame(patience) {
    this.#awaitingFrame = true;
    this.#after(patience, () => (this.#awaitingFrame ? this.#reconnect() : this.#ping(PING_MS)));
  }

  #receive(frame) {
    this.#awaitingFrame = false;
    if (frame.now) this.#clockOffset = frame.now - Date.now() / 1000;
    if (frame.type === "update" && frame.seq !== this.#seq + 1) return this.#reconnect();
    if (frame.type === "snapshot" || frame.type === "update") this.#advance(frame);
    if (frame.type === "done") this.#answered(frame.key)?.resolve(this.#state);
    if (frame.type === "error") this.#onError(frame);
    if (["snapshot", "update", "controls", "presence"].includes(frame.type)) this.#listener[frame.type](frame);
  }

  #advance({ type, seq, state }) {
    this.#seq = seq;
    this.#state = state;
    for (const [id, { frame }] of this.#unanswered) {
      if (frame.menu && frame.menu !== state.menu?.id) this.#answered(id).resolve(state);
      else if (type === "snapshot") this.#send(frame);
    }
    // While an action keeps failing, the waits between tries keep growing.
    if (!this.#unanswered.size) this.#failures = 0;
  }

  #answered(id) {
    const action = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    return action;
  }

  #onError(error) {
    const refusal = Refusal.received(error);
    const isBlocked = error.code === "forbidden" && !this.isConnected;
    if (error.code === "bad_token" || error.code === "unknown_game" || isBlocked) {
      this.#close();
      this.#listener.rejected(refusal);
    } else if (!this.isConnected || error.code === "unavailable" || (isTransient(error.code) && !error.key)) {
      this.#reconnect(refusal.text); // Whether an action took effect is unknown until the next snapshot.
    } else if (error.code === "stale_menu" && error.menu) {
      this.#answered(error.menu); // The menu that replaced it says all that is needed.
    } else {
      // The server answers in order, so an error about a frame that it could not read is about the oldest action.
      this.#answered(error.key ?? error.menu ?? this.#unanswered.keys().next().value)?.reject(refusal);
    }
  }

  #reconnect(reason) {
    this.#retryLater();
    this.#listener.dropped(reason);
  }

  #retryLater() {
    this.#close();
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // With jitter, so that a restarted server does not meet everyone at once.
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#connectIfServerIsUp());
  }

  // Firefox holds a new WebSocket back for longer after each one that failed, up to a minute. A request has no such cost.
  async #connectIfServerIsUp() {
    this.#close();
    const { signal } = (this.#probe = new AbortController());
    this.#after(PING_MS, () => this.#retryLater());
    const response = await fetch(new URL("healthz", ROOT), { cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    this.#probe = null;
    if (response && response.status < 500) this.#connect();
    else this.#retryLater();
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#probe?.abort();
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
