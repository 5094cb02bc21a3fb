import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

import markup, { asText, blankTags } from "./scripts/lint/markup.js";
import scripts from "./scripts/lint/scripts.js";
import styles from "./scripts/lint/styles.js";

// A browser that ignores one of these loses a nicety, and nothing that a player needs.
const HARMLESS = [
  "-webkit-tap-highlight-color",
  "@media (forced-colors)",
  "autofocus",
  "cursor",
  "forced-color-adjust",
  "overscroll-behavior",
  "overscroll-behavior-x",
  "overscroll-behavior-y",
  "scrollbar-width",
  "text-wrap",
];

export default [
  { ignores: [".venv/", ".tools/", "dist/", "mutants/"] },
  { plugins: { css, support: { rules: { markup, scripts, styles } } } },
  {
    files: ["**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["*.js", "scripts/**/*.js", "tests/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["static/**/*.js", "templates/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "support/scripts": "error",
      // Safari runs it in the wrong order when two modules import the one that has it.
      "no-restricted-syntax": ["error", "AwaitExpression:not(:function AwaitExpression)"],
    },
  },
  {
    files: ["templates/**/*.js"],
    languageOptions: { globals: globals.serviceworker },
    processor: { preprocess: (text) => [blankTags(text)], postprocess: (messages) => messages.flat() },
  },
  { files: ["static/**/*.css"], language: "css/css", rules: { "support/styles": ["error", HARMLESS] } },
  {
    files: ["templates/**/*.{html,jinja}"],
    languageOptions: { parser: asText },
    rules: { "support/markup": ["error", HARMLESS] },
  },
];
