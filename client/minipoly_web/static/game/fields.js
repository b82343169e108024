// The form for an option with fields: a bid, or the terms of a trade.

import { el, labelled, ticked } from "../page/dom.js";

const CONTROLS = new Map([
  ["integer", integerControl],
  ["choices", choicesControl],
]);

/** An option with a kind of field from a later version is hidden. */
export function isAnswerable(option) {
  return (option.fields ?? []).every(({ type }) => CONTROLS.has(type));
}

/** The colour of the square that a label names, to help the eye. Null if it names none. */
export function swatch(label, board) {
  const named = board.squares.filter(({ name, colour }) => colour && label.includes(name));
  const [square] = named.sort((one, other) => other.name.length - one.name.length);
  return square ? el("i.chip", { style: { "--colour": square.colour } }) : null;
}

/** `send` gets the values by field name. `leave` is the button beside the one that sends. */
export function fieldsForm(option, board, leave, send) {
  const controls = option.fields.map((field) => ({ name: field.name, ...CONTROLS.get(field.type)(field, board) }));
  const onsubmit = (event) => {
    event.preventDefault();
    send(Object.fromEntries(controls.map(({ name, read }) => [name, read()])));
  };
  // Enter finishes a form of one field. In a longer one it would send the terms half made.
  const onkeydown = (event) => {
    if (event.key === "Enter" && controls.length > 1 && event.target.matches("input")) event.preventDefault();
  };
  const action = controls.length > 1 ? option.label : "Confirm";
  const submit = el("button.primary", { "data-option": option.id, "data-guarded": true }, action);
  const form = el(
    "form.terms-form",
    { onsubmit, onkeydown },
    controls.map(({ node }) => node),
    el("div.row", {}, submit, leave),
  );
  form.querySelector("input, button").toggleAttribute("data-first");
  return form;
}

function integerControl({ label, min, max, default: value }) {
  const input = el("input", { type: "number", inputmode: min >= 0 && "numeric", required: true, min, max, value });
  input.addEventListener("focus", () => input.select());
  return { node: min < max && labelled(label, input, `From ${min} to ${max}`), read: () => input.valueAsNumber };
}

function choicesControl({ label, choices, default: picked }, board) {
  const boxes = choices.map(({ id }) => el("input", { type: "checkbox", value: id, checked: picked.includes(id) }));
  const rows = choices.map((choice, index) => ticked(boxes[index], [swatch(choice.label, board), choice.label]));
  return {
    node: rows.length > 0 && el("fieldset", {}, el("legend", {}, label), el("div.ticks", {}, rows)),
    read: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}
