// The form for a menu option or a control that has fields, such as a bid or a trade.

import { el } from "../page/dom.js";
import { form, labelled, labelledBox, wholeNumber } from "../page/forms.js";
import { msg, textOf } from "../page/i18n.js";
import { colourChip } from "../table/art.js";

const INPUTS = { integer: integerInput, choices: choicesInput };

/** False for a kind of field from a later version. Such an option or control is hidden. */
export function isAnswerable({ fields = [] }) {
  return fields.every(({ type }) => Object.hasOwn(INPUTS, type));
}

/** An option's or a choice's label, and the colour of the square that it concerns. */
export function labelWithColour(item, board) {
  const square = board.squares[item.position];
  return [el("span", textOf(item, "label")), square?.colour && colourChip(square)];
}

/** `send` gets the values by field name, and may reject with a Refusal. `cancel` goes beside the submit button. */
export function fieldsForm(option, board, cancel, send) {
  const inputs = (option.fields ?? []).map((field) => ({ name: field.name, ...INPUTS[field.type](field, board) }));
  const label = inputs.length === 1 ? msg("Confirm") : textOf(option, "label");
  const submit = el(
    option.confirm ? "button.danger" : "button.primary",
    { "data-option": option.id, "data-cooldown": true },
    label,
  );
  const values = () => Object.fromEntries(inputs.map(({ name, read }) => [name, read()]));
  const rows = inputs.map(({ row }) => row);
  const node = form(() => send(values()), rows, el("div.row", submit, cancel));
  // Enter finishes a form of one field. In a longer one it would send it half filled in.
  node.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && inputs.length > 1 && event.target.matches("input")) event.preventDefault();
  });
  node.classList.add("fields-form");
  (node.querySelector("input") ?? cancel).toggleAttribute("data-first");
  return node;
}

function integerInput(field) {
  const { name, min, max, default: value } = field;
  const limits = { inputmode: min >= 0 && "numeric", required: true, min, max };
  const input = el("input", { type: "number", name: `args.${name}`, value, ...limits, onfocus: () => input.select() });
  const row = min < max && labelled(textOf(field, "label"), input, msg("From {min} to {max}", { min, max }));
  return { row, read: () => wholeNumber(input) };
}

function choicesInput(field, board) {
  const { choices, default: picked } = field;
  const name = `args.${field.name}`;
  const boxes = choices.map(({ id }) =>
    el("input", { type: "checkbox", name, value: id, checked: picked.includes(id) }),
  );
  const rows = choices.map((choice, index) => labelledBox(boxes[index], labelWithColour(choice, board).reverse()));
  return {
    row: rows.length > 0 && el("fieldset", el("legend", textOf(field, "label")), el("div.ticks", rows)),
    read: () => boxes.filter(({ checked }) => checked).map(({ value }) => value),
  };
}
