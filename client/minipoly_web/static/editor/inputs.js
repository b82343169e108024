// Inputs that edit one key of a board file in place. An empty one removes its key. The server judges the values.

import { el } from "../page/dom.js";
import { labelled, labelledBox, select } from "../page/forms.js";

function store(table, key, value) {
  if (value === "" || value === false || Number.isNaN(value)) delete table[key];
  else table[key] = value;
}

export function text(table, key, label, hint) {
  const oninput = ({ target }) => store(table, key, target.value);
  return labelled(label, el("input", { name: key, value: table[key], autocomplete: "off", oninput }), hint);
}

export function amount(table, key, label, hint) {
  const oninput = ({ target }) => store(table, key, target.valueAsNumber);
  return labelled(label, el("input", { type: "number", name: key, value: table[key], oninput }), hint);
}

/** A list of amounts, one for each label. It ends at the last that is filled in. */
export function amounts(table, key, labels) {
  const oninput = () => {
    const filled = inputs.slice(0, inputs.findLastIndex(({ value }) => value !== "") + 1);
    table[key] = filled.map((input) => input.valueAsNumber || 0);
  };
  const inputs = labels.map((_, index) => el("input", { type: "number", value: table[key]?.[index], oninput }));
  return inputs.map((input, index) => labelled(labels[index], input));
}

export function tick(table, key, label) {
  const oninput = ({ target }) => store(table, key, target.checked);
  return labelledBox(el("input", { type: "checkbox", name: key, checked: table[key] === true, oninput }), label);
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
