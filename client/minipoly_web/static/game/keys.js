// Single-key shortcuts, and input that must not count as a command. The listeners here cover the whole page.

import { nothingHasFocus } from "../page/dialog.js";

// Safari ends a composition before it reports the key that ended it, which then has only this code to show for it.
const INPUT_METHOD_KEY_CODE = 229;

// While an input method composes text, as for Japanese, Enter and Escape are its own. No other listener sees them.
addEventListener(
  "keydown",
  (event) => (event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE) && event.stopImmediatePropagation(),
  { capture: true },
);

// Browsers let the wheel change a number that has the focus. One that is read-only just then scrolls the page instead.
addEventListener("focusin", ({ target }) => target.type === "number" && target.addEventListener("wheel", keepNumber));

function keepNumber({ target }) {
  target.readOnly = true;
  setTimeout(() => (target.readOnly = false));
}

/** Calls `handle` for each key that is not being typed into a field or a dialog, until `signal` aborts. */
export function onShortcut(signal, handle) {
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target === document.body ? nothingHasFocus() : !event.target.closest("input, select, form, dialog"))
      handle(event);
  };
  document.addEventListener("keydown", onKey, { signal });
}
