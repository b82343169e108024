// Keeps a press that was meant for the last menu from answering this one.

const CALM_MS = 450;

/** Opens once the keys and the mouse have been still for a moment. Each press before that starts the wait again. */
export class Guard {
  #timer = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isShut() {
    return this.#timer !== null;
  }

  shut() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = null;
      this.#onChange();
    }, CALM_MS);
    this.#onChange();
  }

  /** Whether a press made now counts. */
  admits() {
    if (this.isShut) this.shut();
    return !this.isShut;
  }
}
