// A ruleset's settings as a form, from their JSON Schema. A setting of an unknown type keeps the preset's value.

import { el, labelled, ticked } from "../page/dom.js";

/** `read` returns the settings that differ from the preset's. */
export function settingsForm(schema, preset) {
  const controls = Object.entries(schema.properties).flatMap(([name, property]) => {
    const value = name in preset ? preset[name] : property.default;
    const control = controlFor({ title: name, ...property }, value);
    return control ? { name, value, ...control } : [];
  });
  const changed = ({ value, read }) => JSON.stringify(read()) !== JSON.stringify(value);
  return {
    node: el(
      "div.grid",
      {},
      controls.map(({ node }) => node),
    ),
    read: () => Object.fromEntries(controls.filter(changed).map(({ name, read }) => [name, read()])),
  };
}

function controlFor(property, value) {
  const { title, description, anyOf = [property] } = property;
  const shape = anyOf.find(({ type }) => type !== "null");
  if (shape.type === "boolean") {
    const input = el("input", { type: "checkbox", checked: value });
    return { node: ticked(input, title, description), read: () => input.checked };
  }
  if (shape.type === "integer") {
    const optional = anyOf.some(({ type }) => type === "null");
    const input = integerInput(shape, value, { required: !optional, placeholder: optional && "None" });
    return { node: labelled(title, input, description), read: () => (input.value ? input.valueAsNumber : null) };
  }
  if (shape.prefixItems?.every(({ type }) => type === "integer")) {
    const inputs = shape.prefixItems.map((item, index) =>
      integerInput(item, value[index], { required: true, "aria-label": `${title}, number ${index + 1}` }),
    );
    const node = el("div.field", {}, el("span", {}, title), el("div.joined", {}, inputs), el("small", {}, description));
    return { node, read: () => inputs.map((input) => input.valueAsNumber) };
  }
  return null;
}

function integerInput({ minimum, maximum }, value, attributes) {
  return el("input", { type: "number", min: minimum, max: maximum, value, ...attributes });
}
