// The list from which a reader picks their language. Each is named in itself.

import { select } from "./forms.js";
import { tr } from "./i18n.js";
import { chooseLanguage, language, languages } from "./language.js";

export function languagePicker() {
  const nameOf = (code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
    return name[0].toLocaleUpperCase(code) + name.slice(1);
  };
  const attributes = {
    class: "language",
    "aria-label": tr("Language"),
    onchange: ({ target }) => chooseLanguage(target.value),
  };
  return select(
    attributes,
    languages.map((code) => [code, nameOf(code)]),
    language.code,
  );
}
