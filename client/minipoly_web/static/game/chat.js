// The chat box. A message stays in it until the server has taken it.

import { el } from "../page/dom.js";
import { form } from "../page/forms.js";
import { msg, tr } from "../page/i18n.js";

export function chatForm(session, onEscape) {
  const input = el("input", {
    name: "text",
    "aria-label": tr("Chat message"),
    placeholder: tr("Say something"),
    maxlength: 5000, // The server has the real limit. This only keeps a paste from being too large to send at all.
    autocomplete: "off",
    enterkeyhint: "send",
    onkeydown: (event) => event.key === "Escape" && onEscape(),
  });
  const send = async () => {
    const text = input.value;
    if (!text.trim()) return;
    await session.act({ type: "chat", text });
    // Whatever was typed while it was on its way is kept.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  };
  return form(send, el("div.joined", input, el("button", msg("Send"))));
}
