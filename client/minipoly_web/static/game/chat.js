// The chat box. A message stays in it until the server has taken it.

import { el } from "../page/dom.js";
import { once } from "../page/notices.js";

/** Escape calls `leave`, to get back to the game. */
export function chatForm(session, leave) {
  const input = el("input", {
    "aria-label": "Chat message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
    onkeydown: (event) => event.key === "Escape" && leave(),
  });
  const onsubmit = once(async () => {
    const text = input.value;
    if (!text.trim()) return;
    await session.act({ type: "chat", text });
    // Whatever was typed while it was on its way is kept.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  });
  return el("form.joined", { onsubmit }, input, el("button", {}, "Send"));
}
