// The chat box. A message stays in it until the server has taken it.

import { el } from "../page/dom.js";
import { form } from "../page/forms.js";
import { msg, tr } from "../page/i18n.js";
import { preferences, savePreferences } from "../page/saved.js";

/** Returns its `node`, and `draw(state)`. A spectator gives a name, and has the box only while the host allows it. */
export function chatForm(session, onEscape) {
  const label = tr("Name in the chat");
  const attributes = {
    name: "name",
    value: preferences().name,
    required: true,
    "aria-label": label,
    placeholder: tr("Name"),
  };
  const name = session.isSpectator && el("input.chat-name", attributes);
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
    await session.act({ type: "chat", text, name: name ? name.value : undefined });
    if (name) savePreferences({ name: name.value.trim() });
    // Whatever was typed while it was on its way is kept.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  };
  const node = form(send, el("div.joined", name, input, el("button", msg("Send"))));
  return { node, draw: (state) => (node.hidden = session.isSpectator && !state.spectator_chat) };
}
