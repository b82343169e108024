// A line of text with a button that copies it.

import { button, el } from "./dom.js";
import { announce } from "./notices.js";

export function copyable(label, text) {
  const input = el("input", { readonly: true, value: text, "aria-label": label, onfocus: () => input.select() });
  const copy = button("Copy", () => {
    // `navigator.clipboard` is missing over plain http. This way works everywhere.
    input.select();
    const copied = document.execCommand("copy");
    if (copied) copy.focus();
    copy.textContent = copied ? "Copied" : "Copy it by hand";
    announce(copy.textContent);
  });
  return el("div.joined", {}, input, copy);
}
