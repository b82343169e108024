// Keeps a press that was meant for the last menu from answering this one.

const CALM_MS = 450;
const QUICKEST_REACTION_MS = 250;

// Over the whole page, since a run of presses goes on from one menu into the next.
let lastPress = -Infinity;
for (const type of ["click", "keydown"]) addEventListener(type, () => (lastPress = performance.now()));

/** Opens once the keys and the mouse have been still for a moment. Each press before that starts the wait again. */
export class Guard {
  #timer = null;
  #shutAt;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isShut() {
    return this.#timer !== null;
  }

  shut() {
    clearTimeout(this.#timer);
    this.#shutAt = performance.now();
    this.#timer = setTimeout(() => {
      this.#timer = null;
      this.#onChange();
    }, CALM_MS);
    this.#onChange();
  }

  /** Whether this click counts. A key's click waits for the guard to open, but one that was aimed need not. */
  admits(click) {
    if (!this.isShut || this.#isAimed(click)) return true;
    lastPress = performance.now();
    this.shut();
    return false;
  }

  /** Made with a mouse or a finger, on its own, and late enough to be a reaction to what is on the screen. */
  #isAimed({ detail: clicksInARow }) {
    const now = performance.now();
    return clicksInARow === 1 && now - lastPress >= CALM_MS && now - this.#shutAt >= QUICKEST_REACTION_MS;
  }
}
