// Asking before something that is hard to undo.

import { closeDialog, openDialog } from "../page/dialog.js";
import { button, el } from "../page/dom.js";
import { form } from "../page/forms.js";
import { msg } from "../page/i18n.js";

/** Runs `work` if the user presses `yes`. A Refusal is shown in the dialog. `work` may open another. */
export function confirmThen({ title, text, yes }, work) {
  const agree = async () => {
    await work();
    dialog.close();
  };
  const buttons = el("div.row", button(msg("Cancel"), closeDialog), el("button.danger", yes));
  const dialog = openDialog(title, form(agree, el("p", text), buttons));
}
