// Text for people. It mirrors minipoly_shared's i18n.py and rendering.py, and is held to the same test vectors.
//
// As in gettext, a message's id is its English sentence. Babel collects the ids, so each must be a string literal.

import { language } from "./language.js";

const translated = (id) => (Object.hasOwn(language.messages, id) ? language.messages[id] : null);

/** In English, and wherever a translation is missing, a message is its own id. */
export const catalogue = {
  gettext: (id) => [translated(id) ?? id].flat()[0],
  ngettext: (one, many, count) =>
    translated(one)?.[language.forms[count < 100 ? count : 100 + (count % 100)]] ?? (count === 1 ? one : many),
};

const LEAST_GROUPED = 10_000;
const LONGEST_WITH_CURRENCY = 6;
const LONGEST_IN_FULL = "999,999 $".length;
const SEPARATORS = { commas: ", ", sentences: " ", paragraphs: "\n\n" };
const NAMES = ["literal", "seat", "square"];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

let board = {};

/** From now on, amounts and squares are written as this board has them. A page shows one at a time. */
export function useBoard(shown) {
  board = shown;
}

/** Something to say. It can be an element's child, another message's parameter, or be turned into a string. */
export class Message {
  /** `i18n` has the form of the API's `_i18n` fields. `english` is shown if that is missing or cannot be read. */
  constructor(i18n, english = "") {
    this.i18n = i18n;
    this.english = english;
  }

  /** The text in runs of `{text, kind, ref}`, where `ref` is the seat or the square's position that a run names. */
  spans(isBrief = false) {
    try {
      return spansOf(this.i18n, isBrief).flatMap(withoutSecondStop);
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

export const money = (amount) =>
  new Message({ money: amount, currency: board.currency, currency_after: board.currency_after });
export const seatName = ({ seat, name }) => new Message({ seat, name });
export const squareName = ({ position, name }) => new Message({ square: position, name });
export const joined = (items, style = "commas") => new Message({ list: items, style });
export const isName = ({ kind, text }) => NAMES.includes(kind) || (kind === "money" && RIGHT_TO_LEFT.test(text));

/** For a tile: a string that has four million as 4M. */
export const brief = (message) =>
  message
    .spans(true)
    .map(({ text }) => text)
    .join("");

/** For the least room: the same, but without the currency if it is long with it. */
export function briefest(message) {
  const text = brief(message);
  return text.length > LONGEST_WITH_CURRENCY ? text.replace(board.currency?.replaceAll(" ", "") ?? "", "") : text;
}

/** For a narrow column: in full, unless that is long. */
export const shortMoney = (amount) =>
  String(money(amount)).length > LONGEST_IN_FULL ? briefest(money(amount)) : money(amount);

/** The name of a square or a group. A host's own is never translated. */
export const onTheBoard = (name) => (board.translatable ? catalogue.gettext(name) : name);

export function number(value, decimals = 0) {
  const english = value.toLocaleString("en", {
    useGrouping: Math.abs(value) >= LEAST_GROUPED,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return english.replace(/[,.]/g, (mark) => (mark === "," ? language.group : language.decimal));
}

/** `seconds` is Unix time, and `style` is as for Intl.DateTimeFormat. The browser's region is kept if it fits. */
export function date(seconds, style) {
  const regional = navigator.languages.filter((each) => each.startsWith(`${language.code}-`));
  return new Date(seconds * 1000).toLocaleString([...regional, language.code], style);
}

/** A field of something that the server sent, such as an option's `label`, drawn from its `_i18n` twin if it has one. */
export const textOf = (object, field) => new Message(object[`${field}_i18n`], object[field]);
export const textsOf = (object, field) =>
  (object[field] ?? []).map((english, index) => new Message(object[`${field}_i18n`]?.[index], english));

const span = (text, kind = "words", ref = null) => ({ text, kind, ref });

/** The dot of a currency such as "kr." also ends a sentence. */
function withoutSecondStop(run, index, runs) {
  const before = runs[index - 1];
  if (before?.kind !== "money" || !before.text.endsWith(".") || run.kind !== "words") return run;
  return run.text === "." ? [] : span(run.text.replace(/^\./, ""));
}

/** At most three digits, rounded down, and a letter. */
function briefNumber(value) {
  if (value < LEAST_GROUPED) return String(value);
  const thousands = Math.min(Math.floor((String(value).length - 1) / 3), 3);
  const whole = Math.floor(value / 1000 ** thousands);
  const tenths = whole < 100 ? Math.floor(((value % 1000 ** thousands) * 10) / 1000 ** thousands) : 0;
  const params = { number: tenths ? `${whole}${language.decimal}${tenths}` : String(whole) };
  return [tr("{number}K", params), tr("{number}M", params), tr("{number}B", params)][thousands - 1];
}

/** A board says where its own currency stands. The language does for dollars. */
function written({ money: amount, currency = "$", currency_after: isAfter }, isBrief) {
  const figure = (isBrief ? briefNumber : number)(Math.abs(amount));
  const gap = /.\p{L}$/u.test(currency) ? " " : "";
  const own = isAfter ? `${figure} ${currency}` : `${currency}${gap}${figure}`;
  const text = isAfter || currency !== "$" ? own : tr("{currency}{figure}", { currency, figure });
  return (amount < 0 ? "-" : "") + (isBrief ? text.replaceAll(" ", "") : text);
}

function spansOf(data, isBrief) {
  if (data instanceof Message) return data.spans(isBrief);
  if (typeof data === "string") return [span(data, "literal")];
  if (Number.isInteger(data)) return [span((isBrief ? briefNumber : number)(data))];
  if (Number.isInteger(data.money)) return [span(written(data, isBrief), "money")];
  const kind = ["seat", "square"].find((key) => Number.isInteger(data[key]) && typeof data.name === "string");
  if (kind) return [span(kind === "square" ? onTheBoard(data.name) : data.name, kind, data[kind])];
  if (!Object.hasOwn(SEPARATORS, data.style)) return filled(data, isBrief);
  return data.list.flatMap((item) => [span(SEPARATORS[data.style]), ...spansOf(item, isBrief)]).slice(1);
}

/** Throws if it is given anything but a message with all its parameters. */
function filled({ id, plural: many, params }, isBrief) {
  if (typeof id !== "string") throw new TypeError("Not a message");
  const template = many ? catalogue.ngettext(id, many, params.count) : catalogue.gettext(id);
  const parts = params ? template.split(/\{(\w+)\}/) : [template];
  return parts.flatMap((part, index) => (index % 2 ? spansOf(params[part], isBrief) : part ? span(part) : []));
}
