// A ruleset's settings as a form, from their JSON Schema. A setting of an unknown type keeps the preset's value.

import { el } from "../page/dom.js";
import { labelled, labelledBox, wholeNumber } from "../page/forms.js";
import { textOf, tr } from "../page/i18n.js";

/** What this client asks for beyond a preset: a live table where the ruleset has one, unless `chosen` says no. */
export function usualSettings(ruleset, chosen = {}) {
  return "live" in ruleset.settings.properties ? { live: chosen.live ?? true } : {};
}

/**
 * `typed` has what the user has entered, by name: the form starts from it, and keeps it up to date.
 * `read` returns the settings that differ from the preset's.
 */
export function settingsForm(schema, preset, typed) {
  const fields = Object.entries(schema.properties).flatMap(([name, property]) => {
    const value = name in preset ? preset[name] : property.default;
    const field = settingField(`settings.${name}`, { title: name, ...property }, name in typed ? typed[name] : value);
    field?.node.addEventListener("input", () => (typed[name] = field.read()));
    return field ? { name, value, ...field } : [];
  });
  const rows = fields.map(({ node }) => node);
  const changed = ({ value, read }) => JSON.stringify(read()) !== JSON.stringify(value);
  return {
    node: el("div.grid", rows),
    read: () => Object.fromEntries(fields.filter(changed).map(({ name, read }) => [name, read()])),
  };
}

function settingField(name, property, value) {
  const [title, description] = [textOf(property, "title"), textOf(property, "description")];
  const { anyOf = [property] } = property;
  const shape = anyOf.find(({ type }) => type !== "null");
  if (shape.type === "boolean") {
    const input = el("input", { type: "checkbox", name, checked: value });
    return { node: el("div.field", labelledBox(input, title, description)), read: () => input.checked };
  }
  if (shape.type === "integer") {
    const optional = anyOf.some(({ type }) => type === "null");
    const input = integerInput(shape, { name, value, required: !optional, placeholder: optional && tr("None") });
    return { node: labelled(title, input, description), read: () => (input.value ? wholeNumber(input) : null) };
  }
  if (!shape.prefixItems?.every(({ type }) => type === "integer")) return null;
  const inputs = shape.prefixItems.map((item, index) => {
    const label = tr("{setting}, number {number}", { setting: title, number: index + 1 });
    return integerInput(item, { name, value: value[index], required: true, "aria-label": label });
  });
  const node = el("div.field", el("span", title), el("div.joined", inputs), el("small", description));
  return { node, read: () => inputs.map(wholeNumber) };
}

function integerInput({ minimum, maximum }, attributes) {
  return el("input", { type: "number", min: minimum, max: maximum, ...attributes });
}
