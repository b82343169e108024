// Reads codes and links as people paste them. It is held to the same test vectors as the terminal's links.py.

export const CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

const CODE = new RegExp(`^[${CODE_ALPHABET}]{6}$`);
// What a chat program or a sentence leaves at either end of a word.
const WRAPPING = /^[<"'([`*“„‘«「]+|[>"')\]`*.,;:!?“”’»」。、]+$/g;
// A code in a link is six characters with any gaps, or else one word, since a later server's may be longer.
const LINK = /([^\s<>"'()`*?#“„‘«「]+)\/g\/((?:[A-Z0-9](?:[-\s]|%20)*){5}[A-Z0-9](?![A-Z0-9])|[\w-]+)/i;
const CLUB_LINK =
  /\/c\/((?:[A-Z0-9](?:[-\s]|%20)*){25}[A-Z0-9](?![A-Z0-9])|[\w-]+)(?![^\s?#]*\/[cg]\/)(?:[^\s#]*#key=([\w-]+))?/i;
const LONGEST_PASTE = 2000; // The search is quadratic in a word's length.

/** A code or a seat key as the server knows it: case, width, spaces and dashes don't matter. */
export function normalCode(typed) {
  return typed
    .normalize("NFKC")
    .replace(/[\s\-\u2010-\u2015]|%20/g, "")
    .toUpperCase();
}

/** The code of the game that a text names, by a link or by its code alone, or null. */
export function codeIn(typed) {
  const text = typed.slice(0, LONGEST_PASTE).normalize("NFKC");
  const [, server, linked] = LINK.exec(text) ?? [];
  if (linked) return isServer(server.replace(/^.*(?=https?:\/\/)/i, "")) ? normalCode(linked) : null;
  // Among other words, a code must be in capitals, as an invitation writes it.
  const words = text.match(/\S+/g)?.map((word) => word.replace(WRAPPING, "")) ?? [];
  const codes = [...new Set(words.filter((word) => CODE.test(word)))];
  const code = codes.length === 1 ? codes[0] : normalCode(words.join(""));
  return /^\w{1,64}$/.test(code) && (words.length === 1 || code.length === 6) ? code : null;
}

/** The `code` of the club whose link is in a text, and any member's `key` that the link carries. Or else null. */
export function clubIn(typed) {
  const [, code, key = null] = CLUB_LINK.exec(typed.slice(0, LONGEST_PASTE).normalize("NFKC")) ?? [];
  return code ? { code: normalCode(code), key } : null;
}

function isServer(text) {
  const url = text.includes("://") ? text : `http://${text}`;
  return /^https?:\/\/(?!\d+([:/]|$))/i.test(url) && URL.canParse(url); // A browser takes a bare number for an address.
}
