// Building and updating elements. A string only ever becomes a text node or an attribute, never markup.

const SVG = "http://www.w3.org/2000/svg";

/** An element from `"tag.class.class"`. In `attributes`, `onname` is a listener and `style` an object. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, attributes, children);
}

function build(node, classes, attributes, children) {
  if (classes.length) node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(node, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Replaces the children. Nested lists are flattened, and null, false and "" are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function setStyle(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
}

const drawnFrom = new WeakMap();

/** Refills a node only when `facts` have changed, so that focus and half-typed text survive other updates. */
export function redraw(node, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  fill(node, draw());
  return true;
}

export function button(label, onclick, classes = "") {
  return el(`button${classes}`, { type: "button", onclick }, label);
}

/** A control under its label, with an optional hint. */
export function labelled(label, control, hint) {
  return el("label.field", {}, el("span", {}, label), control, hint && el("small", {}, hint));
}

/** A checkbox or a radio button beside its label. */
export function ticked(input, label, hint) {
  return el("label.tick", {}, input, el("span", {}, label, hint && el("small", {}, hint)));
}

export function dollars(amount) {
  return `${amount < 0 ? "−" : ""}$${Math.abs(amount)}`;
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
