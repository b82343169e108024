// One modal dialog at a time. The browser traps the focus, closes it on Escape and puts the focus back.

import { crossButton, el } from "./dom.js";
import { tr } from "./i18n.js";

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = el(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      onclose: () => dialog.remove(),
      // Not on a click: the second half of a double click would close what the first half opened.
      onmousedown: (event) => event.target === dialog && event.detail === 1 && closeDialog(),
    },
    el("div.dialog-head", el("h2", { id: "dialog-title" }, title), crossButton(tr("Close"), closeDialog)),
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

/** Keeps a dialog in step with the game: calls `refresh` now, and on each `refreshDialog` while it is open. */
export function onRefresh(dialog, refresh) {
  dialog.addEventListener("refresh", refresh);
  refresh();
}

export function refreshDialog() {
  document.querySelector("dialog")?.dispatchEvent(new Event("refresh"));
}
