// Forms that show the server's refusal beside the input that caused it.

import { el, fill } from "./dom.js";
import { oneAtATime } from "./feedback.js";

/**
 * Runs `work` on each submission. A Refusal is shown at the input whose `name` is its `field` or a prefix of that path,
 * such as `settings.luck_gain` for `settings.luck_gain.0`. Any other goes above the form's last child.
 */
export function form(work, ...children) {
  const problem = el("p.problem", { role: "alert" });
  const submit = async () => {
    node.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    node.lastChild.before(fill(problem));
    node.ariaBusy = true;
    try {
      await work();
    } finally {
      node.ariaBusy = null;
    }
  };
  const show = (message, field) => {
    const input = [...node.elements].find(({ name }) => name && `${field}.`.startsWith(`${name}.`));
    input?.closest(".field, fieldset")?.append(problem);
    input?.closest("details")?.toggleAttribute("open", true);
    input?.setAttribute("aria-invalid", "true");
    input?.focus();
    fill(problem, message).scrollIntoView({ block: "center" });
  };
  const node = el("form", { onsubmit: oneAtATime(submit, show) }, children.slice(0, -1), problem, children.at(-1));
  return node;
}

/** An input under its label, with an optional hint. */
export function labelled(label, input, hint) {
  return el("label.field", el("span", label), input, hint && el("small", hint));
}

/** A checkbox or a radio button beside its label. */
export function labelledBox(input, label, hint) {
  return el("label.tick", input, el("span", label, hint && el("small", hint)));
}

/** What an input holds, with any marks between its thousands, as in 1.000 or 1 000. NaN if it is no whole number. */
export function wholeNumber({ value }) {
  const digits = value.trim().replace(/(\d)[,.'\s](?=(\d{3})+\b)/g, "$1");
  return /^-?\d+$/.test(digits) ? Number(digits) : NaN;
}

/** An input for a code or a key, which the browser must not complete or correct. */
export function codeInput(attributes) {
  return el("input", { required: true, autocomplete: "off", spellcheck: "false", ...attributes });
}

/** A drop-down list from `[value, label]` pairs. */
export function select(attributes, choices, chosen) {
  const options = choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
  return el("select", attributes, options);
}
