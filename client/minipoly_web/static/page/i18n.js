// Text for people. It mirrors minipoly_shared's i18n.py and rendering.py, and is held to the same test vectors.
//
// As in gettext, a message's id is its English sentence. Babel collects the ids, so each must be a string literal.

/** English, in which every message is its own id. */
export const catalogue = {
  gettext: (id) => id,
  ngettext: (one, many, count) => (count === 1 ? one : many),
};

const SEPARATORS = { commas: ", ", sentences: " ", paragraphs: "\n\n" };
const NAMES = ["literal", "seat", "square"];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Something to say. It can be an element's child, another message's parameter, or be turned into a string. */
export class Message {
  /** `i18n` has the form of the API's `_i18n` fields. `english` is shown if that is missing or cannot be read. */
  constructor(i18n, english = "") {
    this.i18n = i18n;
    this.english = english;
  }

  /** The text in runs of `{text, kind, ref}`, where `ref` is the seat or the square's position that a run names. */
  spans() {
    try {
      return spansOf(this.i18n);
    } catch {
      return [span(this.english && catalogue.gettext(this.english))];
    }
  }

  /** For attributes, which cannot hold a `bdi`: Unicode's isolates keep a right-to-left name in its place. */
  toString() {
    const isolated = (run) => (isName(run) && RIGHT_TO_LEFT.test(run.text) ? `\u2068${run.text}\u2069` : run.text);
    return this.spans().map(isolated).join("");
  }
}

/** A parameter is a Message, a whole number, or a string, which is somebody's own text and is never translated. */
export const msg = (id, params) => new Message({ id, params });
export const plural = (one, many, params) => new Message({ id: one, plural: many, params });
export const tr = (id, params) => String(new Message({ id, params }));
export const trPlural = (one, many, params) => String(new Message({ id: one, plural: many, params }));

export const money = (amount) => new Message({ money: amount });
export const seatName = ({ seat, name }) => new Message({ seat, name });
export const squareName = ({ position, name }) => new Message({ square: position, name });
export const joined = (items, style = "commas") => new Message({ list: items, style });
export const isName = ({ kind }) => NAMES.includes(kind);

/** A field of something that the server sent, such as an option's `label`, drawn from its `_i18n` twin if it has one. */
export const textOf = (object, field) => new Message(object[`${field}_i18n`], object[field]);
export const textsOf = (object, field) =>
  (object[field] ?? []).map((english, index) => new Message(object[`${field}_i18n`]?.[index], english));

const span = (text, kind = "words", ref = null) => ({ text, kind, ref });

function spansOf(data) {
  if (data instanceof Message) return data.spans();
  if (typeof data === "string") return [span(data, "literal")];
  if (Number.isInteger(data)) return [span(String(data))];
  if (Number.isInteger(data.money)) return [span(`${data.money < 0 ? "-" : ""}$${Math.abs(data.money)}`, "money")];
  const kind = ["seat", "square"].find((key) => Number.isInteger(data[key]) && typeof data.name === "string");
  if (kind) return [span(data.name, kind, data[kind])];
  if (!Object.hasOwn(SEPARATORS, data.style)) return filled(data);
  return data.list.flatMap((item) => [span(SEPARATORS[data.style]), ...spansOf(item)]).slice(1);
}

/** Throws if it is given anything but a message with all its parameters. */
function filled({ id, plural: many, params }) {
  if (typeof id !== "string") throw new TypeError("Not a message");
  const template = many ? catalogue.ngettext(id, many, params.count) : catalogue.gettext(id);
  const parts = params ? template.split(/\{(\w+)\}/) : [template];
  return parts.flatMap((part, index) => (index % 2 ? spansOf(params[part]) : part ? span(part) : []));
}
