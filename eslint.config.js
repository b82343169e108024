import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"];
const SECURE_ONLY = ["subtle", "clipboard", "randomUUID"];

// Babel collects message ids from the source, and misses any that is written in one of these ways.
const MESSAGE = "CallExpression[callee.name=/^(msg|tr|plural|trPlural)$/]";
const PLURAL = "CallExpression[callee.name=/^(plural|trPlural)$/]";
const UNEXTRACTABLE = {
  [`${MESSAGE}[arguments.0.type!="Literal"]`]: "A message's id must be a string literal.",
  [`${PLURAL}[arguments.1.type!="Literal"]`]: "A message's plural must be a string literal.",
  [`${MESSAGE} ${MESSAGE}`]: "Put the inner message in a variable.",
  [`TemplateLiteral ${MESSAGE}`]: "Make the whole text one message, with parameters.",
};

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "module", globals: globals.browser },
    rules: {
      complexity: ["error", 15],
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "max-lines-per-function": ["error", 50],
      "no-console": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Text is only ever set as text." })),
        ...SECURE_ONLY.map((property) => ({ property, message: "It is missing over plain http." })),
      ],
      "no-restricted-syntax": [
        "error",
        ...Object.entries(UNEXTRACTABLE).map(([selector, message]) => ({ selector, message })),
      ],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
