// The reader's language: the one that the address names, or that they chose here, or that their browser asks for.

import { ROOT } from "./navigation.js";
import { preferences, savePreferences } from "./saved.js";

const ENGLISH = { code: "en", messages: {}, forms: null, group: ",", decimal: "." };

export const languages = document.documentElement.dataset.languages.split(" ");

/** The first of these that the server has, or whose language it has: `de-AT` gives `de`. */
function closest(wanted) {
  const known = (name) => languages.find((code) => code.toLowerCase() === name.toLowerCase());
  return wanted.flatMap((name) => (name && (known(name) ?? known(name.split(/[-_]/)[0]))) || [])[0];
}

/** A game in English is better than none, so a translation that cannot be fetched is done without. */
async function load(code = ENGLISH.code) {
  if (code === ENGLISH.code) return ENGLISH;
  const reply = await fetch(new URL(`locale/${code}.json`, ROOT)).catch(() => null);
  return reply?.ok ? { code, ...(await reply.json()) } : ENGLISH;
}

export function chooseLanguage(code) {
  savePreferences({ language: code });
  const address = new URL(location);
  address.searchParams.set("language", code);
  history.replaceState(history.state, "", address);
  location.reload();
}

const named = new URLSearchParams(location.search).get("language");

/** `{code, messages, forms, group, decimal}`. Whatever imports this module waits until it is here. */
export const language = await load(closest([named, preferences().language, ...navigator.languages]));

if (closest([named])) savePreferences({ language: closest([named]) }); // The page's own links do not repeat it.
document.documentElement.lang = language.code;
