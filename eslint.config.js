import js from "@eslint/js";
import globals from "globals";

// Users' text must stay text, so nothing may parse markup.
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property }))],
    },
  },
  { files: ["tests/web/**"], languageOptions: { globals: globals.node } },
];
