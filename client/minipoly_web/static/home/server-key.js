// Some servers create games and clubs only for those who have the operator's key.

import { useServerKey } from "../net/api.js";
import { makeGame } from "../net/seats.js";
import { closeDialog, openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { codeInput, form, labelled } from "../page/forms.js";
import { msg } from "../page/i18n.js";

export function makeGameAskingForKey(config, name) {
  return askingForKey(() => makeGame(config, name), msg("Create the game"));
}

/** Calls `create`, and asks for the key whenever the server wants one. Closing the question passes the refusal on. */
export async function askingForKey(create, label) {
  for (;;) {
    try {
      return await create();
    } catch (error) {
      if (error.code !== "needs_key") throw error;
      const key = await askForKey(error.text, label);
      if (key === null) throw error;
      useServerKey(key);
    }
  }
}

function askForKey(reason, label) {
  return new Promise((resolve) => {
    const input = codeInput({ type: "password", pattern: "[ -~]+", autofocus: true }); // What a header can carry.
    const submit = () => {
      resolve(input.value.trim());
      closeDialog();
    };
    const fields = form(submit, labelled(msg("The server's key"), input), el("button.primary", label));
    openDialog(msg("A key is needed"), el("p", reason), fields).addEventListener("close", () => resolve(null));
  });
}
