// The form for what belongs to the whole board: its title, its money and its colour groups.

import { button, crossButton, el } from "../page/dom.js";
import { msg, tr } from "../page/i18n.js";
import { amount, text, tick } from "./inputs.js";
import { LABELS } from "./labels.js";

/** `show` draws this form again. */
export function wholeBoardForm(file, show) {
  const addGroup = () => {
    const names = Array.from({ length: Object.keys(file.groups).length + 1 }, (_, index) =>
      tr("Group {number}", { number: index + 1 }),
    );
    file.groups[names.findLast((name) => !(name in file.groups))] = "#808080";
    show();
  };
  return [
    el(
      "div.inputs",
      text(file, "title"),
      text(file, "currency"),
      tick(file, "currency_after"),
      amount(file, "starting_cash"),
      amount(file, "salary"),
      amount(file, "houses"),
      amount(file, "hotels"),
    ),
    el("h2", LABELS.groups),
    Object.keys(file.groups).map((name) => groupRow(file, name, show)),
    button(msg("Add a group"), addGroup),
  ];
}

function groupRow(file, name, show) {
  const streets = file.squares.filter(({ group }) => group === name);
  // A name that is empty or taken is left out until it has been typed further, so that two groups never merge.
  const rename = ({ target }) => {
    const wanted = target.value.trim();
    const isUsable = wanted === name || (wanted && !Object.hasOwn(file.groups, wanted));
    target.ariaInvalid = !isUsable;
    if (!isUsable) return;
    file.groups = Object.fromEntries(
      Object.entries(file.groups).map(([each, colour]) => [each === name ? wanted : each, colour]),
    );
    for (const street of streets) street.group = wanted;
    name = wanted;
  };
  const recolour = ({ target }) => (file.groups[name] = target.value);
  return el(
    "div.group-row",
    el("input", {
      type: "color",
      value: file.groups[name],
      "aria-label": tr("Colour of {group}", { group: name }),
      oninput: recolour,
    }),
    el("input", { value: name, "aria-label": tr("Name of {group}", { group: name }), oninput: rename }),
    !streets.length && crossButton(tr("Remove {group}", { group: name }), () => (delete file.groups[name], show())),
  );
}
