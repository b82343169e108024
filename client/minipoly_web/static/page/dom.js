// Building and updating elements. A string only ever becomes a text node or an attribute, never markup.

import { Message, isName } from "./i18n.js";

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";

/**
 * An element from `"tag.class.class"`, an optional object of attributes, and children.
 * Among the attributes, `onname` is a listener and `style` is an object.
 */
export const el = (selector, ...content) => build(HTML, selector, content);
export const svg = (selector, ...content) => build(SVG, selector, content);

function build(namespace, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElementNS(namespace, tag);
  if (classes.length) node.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(node, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, content);
}

/** Replaces the children. Nested lists are flattened, and null, false and "" are left out. */
export function fill(node, ...children) {
  const present = children.flat(Infinity).filter((child) => child || child === 0);
  node.replaceChildren(...present.flatMap((child) => (child instanceof Message ? child.spans().map(spanNode) : child)));
  return node;
}

/** Each name goes in a `bdi`, so that right-to-left writing cannot reorder the text around it. */
function spanNode(span) {
  if (span.kind === "money" && !isName(span) && span.text.includes(" ")) return el("span.unbroken", span.text);
  return isName(span) ? el("bdi", { "data-seat": span.kind === "seat" && span.ref }, span.text) : span.text;
}

export function setStyle(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
}

const drawnFrom = new WeakMap();

/**
 * Refills a node only if `data` has changed, so that focus and half-typed text survive. Returns whether it did.
 * If it does, the focus passes from an element with a `data-key` to the new one with the same.
 */
export function redraw(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  const focused = node.querySelector(":focus")?.dataset.key;
  fill(node, draw());
  if (focused) node.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return true;
}

export function button(label, onclick, classes = "") {
  return el(`button${classes}`, { type: "button", onclick }, label);
}

/** A button that shows only a cross. Screen readers say `label`. */
export function crossButton(label, onclick) {
  return el("button.close", { type: "button", "aria-label": label, onclick }, "×");
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
