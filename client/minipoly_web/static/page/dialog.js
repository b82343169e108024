// One modal dialog at a time. The browser traps the focus, closes it on Escape and puts the focus back.

import { button, el } from "./dom.js";

export function openDialog(title, ...content) {
  closeDialog();
  const close = el("button.close", { type: "button", "aria-label": "Close", onclick: closeDialog }, "×");
  const dialog = el(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      onclose: () => dialog.remove(),
      // Not on a click: the second half of a double click would close what the first half opened.
      onmousedown: (event) => event.target === dialog && event.detail === 1 && closeDialog(),
    },
    el("div.dialog-head", {}, el("h2", { id: "dialog-title" }, title), close),
    el("div.dialog-body", { tabindex: 0 }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

/** Asks before something that cannot be undone. */
export function confirmThen(title, text, label, work) {
  const agree = () => {
    closeDialog();
    work();
  };
  openDialog(
    title,
    el("p", {}, text),
    el("div.row", {}, button("Cancel", closeDialog), button(label, agree, ".danger")),
  );
}
