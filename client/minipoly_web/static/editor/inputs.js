// Inputs that edit one key of a board file in place. An empty one removes its key. The server judges the values.

import { el } from "../page/dom.js";
import { labelled, labelledBox, select, wholeNumber } from "../page/forms.js";
import { number } from "../page/i18n.js";
import { LABELS } from "./labels.js";

function store(table, key, value) {
  if (value === "" || value === false) delete table[key];
  else table[key] = value;
}

export function text(table, key) {
  const oninput = ({ target }) => store(table, key, target.value);
  return labelled(LABELS[key], el("input", { name: key, value: table[key], autocomplete: "off", oninput }));
}

export function amount(table, key, hint) {
  const input = amountInput(table[key], () => store(table, key, amountIn(input)));
  input.name = key;
  if (key === "steps") input.inputMode = "text"; // A phone's number pad has no minus.
  return labelled(LABELS[key], input, hint);
}

/** A list of amounts, one for each label. It ends at the last that is filled in. */
export function amounts(table, key, labels) {
  const oninput = () => {
    const filled = inputs.slice(0, inputs.findLastIndex(({ value }) => value !== "") + 1);
    table[key] = filled.map((input) => amountIn(input) || 0);
  };
  const inputs = labels.map((_, index) => amountInput(table[key]?.[index], oninput));
  return inputs.map((input, index) => labelled(labels[index], input));
}

/** Not of the type `number`, which takes 1.000 for 1, and drops what it cannot read without a word. */
function amountInput(value, oninput) {
  const shown = Number.isInteger(value) ? number(value) : value;
  return el("input", { inputmode: "numeric", autocomplete: "off", value: shown, oninput });
}

/** What is no number is kept as it was typed, for the server to object to. */
function amountIn(input) {
  return Number.isSafeInteger(wholeNumber(input)) ? wholeNumber(input) : input.value.trim();
}

export function tick(table, key) {
  const oninput = ({ target }) => store(table, key, target.checked);
  return labelledBox(el("input", { type: "checkbox", name: key, checked: table[key] === true, oninput }), LABELS[key]);
}

/** `choices` are `[value, label]` pairs. If `chosen` is none of them, the list starts blank. */
export function choice(label, choices, chosen, pick) {
  const list = select({ oninput: ({ target }) => pick(choices[target.selectedIndex][0]) }, choices, chosen);
  if (!choices.some(([value]) => value === chosen)) list.selectedIndex = -1;
  return labelled(label, list);
}

/** Gives a table the keys of another kind: those in `kept` and in `usual`, with what it had for them, if anything. */
export function reshape(table, kept, usual) {
  for (const key of Object.keys(table)) if (!kept.includes(key) && !(key in usual)) delete table[key];
  for (const [key, value] of Object.entries(usual)) if (value !== null) table[key] ??= structuredClone(value);
}
