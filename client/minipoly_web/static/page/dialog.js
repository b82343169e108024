// One dialog at a time. The browser traps the focus in a modal one, closes it on Escape and puts the focus back.

import { crossButton, el } from "./dom.js";
import { tr } from "./i18n.js";

const roomBesideASheet = matchMedia("(min-width: 56rem) and (min-height: 36rem)");

/** The document gets a `dialogopen` event from it. */
export function openDialog(title, ...content) {
  const dialog = document.body.appendChild(newDialog(title, content));
  dialog.showModal();
  dialog.dispatchEvent(new Event("dialogopen", { bubbles: true }));
  return dialog;
}

/** A large dialog. Where there is room it lies on the board, and leaves the rest of the game in reach. */
export function openSheet(title, content) {
  const sheet = roomBesideASheet.matches ? newDialog(title, content) : openDialog(title, content);
  sheet.classList.add("sheet");
  if (sheet.open) return sheet;
  sheet.addEventListener("keydown", (event) => event.key === "Escape" && closeDialog());
  document.querySelector(".board-area").appendChild(sheet).show();
  return sheet;
}

function newDialog(title, content) {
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
  return dialog;
}

/** Whether the focus is nowhere in particular. It is not, if it was lost from a dialog that is still open. */
export function nothingHasFocus() {
  return document.activeElement === document.body && !document.querySelector("dialog[open]");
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
