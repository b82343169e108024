// Keeps a press that was meant for one set of buttons from landing on the set that replaced it.

import { toast } from "../page/feedback.js";
import { msg } from "../page/i18n.js";

const COOLDOWN_MS = 450;
const QUICKEST_REACTION_MS = 250;

// Tracked for the whole page, since a run of presses goes on from one menu into the next.
let lastPress = -Infinity;
for (const type of ["click", "keydown"]) addEventListener(type, () => (lastPress = performance.now()));

/** Once started, a node's `data-cooldown` buttons ignore presses until there has been none for a moment. */
export class Cooldown {
  #node;
  #timer = null;
  #startedAt;
  #busy = false;

  constructor(node) {
    this.#node = node;
    // Every way of pressing ends in a click: a shortcut, Enter on a button, and Enter in a form.
    node.addEventListener("click", (click) => this.#stopIfAccidental(click), { capture: true });
    node.addEventListener("keydown", (event) => /^([1-9 ]|Enter)$/.test(event.key) && this.stopIfHeld(event));
  }

  start() {
    clearTimeout(this.#timer);
    this.#startedAt = performance.now();
    this.#timer = setTimeout(() => {
      this.#timer = null;
      this.#markButtons();
    }, COOLDOWN_MS);
    this.#markButtons();
  }

  /** Runs `work`, during which none of the buttons can be pressed. They stay so unless it fails. */
  async lockFor(work) {
    this.#busy = true;
    this.#markButtons();
    await work().catch((error) => {
      this.#busy = false;
      this.#markButtons();
      throw error;
    });
  }

  /** Cancels a key event if it is a held key's repeat, and returns whether it was. */
  stopIfHeld(event) {
    if (!event.repeat) return false;
    event.preventDefault();
    this.start();
    return true;
  }

  #stopIfAccidental(click) {
    const button = click.target.closest("button");
    const isTooSoon = this.#timer !== null && button?.hasAttribute("data-cooldown") && !this.#isDeliberate(click);
    const endsDoubleClick = click.detail === 2;
    if (!button || !(this.#busy || isTooSoon || endsDoubleClick)) return;
    click.preventDefault();
    click.stopPropagation();
    if (this.#busy || !isTooSoon) return;
    lastPress = performance.now();
    this.start();
    if (!endsDoubleClick) toast(msg("Too quick: the choices have just changed. Press it again if you meant it."));
  }

  /** Made with a mouse or a finger, on its own, and late enough to be a reaction to what is on the screen. */
  #isDeliberate({ detail: clicksInARow }) {
    const now = performance.now();
    return clicksInARow === 1 && now - lastPress >= COOLDOWN_MS && now - this.#startedAt >= QUICKEST_REACTION_MS;
  }

  // Not `disabled`, which would lose the focus.
  #markButtons() {
    for (const button of this.#node.querySelectorAll("button")) {
      button.ariaDisabled = this.#busy || (this.#timer !== null && button.hasAttribute("data-cooldown"));
    }
  }
}
