import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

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
  "autocorrect",
  "autofocus",
  "cursor",
  "forced-color-adjust",
  "overscroll-behavior",
  "overscroll-behavior-x",
  "overscroll-behavior-y",
  "scrollbar-width",
  "text-wrap",
];

// A television shows the shared stylesheet without these a little plainer, or has no use for them.
const PLAINER_ON_TELEVISIONS = [
  ...["accent-color", "gap outside a grid", "overflow-wrap", "padding-inline", "print-color-adjust", "rotate", "translate"],
  ...["scroll-margin-top", "text-underline-offset", "min()", ":focus-visible", ":has", "@media (prefers-reduced-motion)"],
];

function withImports(file) {
  const imports = [...readFileSync(file, "utf8").matchAll(/from "(\..*?)"/g)];
  return [file, ...imports.flatMap(([, path]) => withImports(join(dirname(file), path)))];
}

const TELEVISION_SCRIPTS = ["static/js/first.js", "static/js/tv.js"].flatMap(withImports);

export default [
  { ignores: [".pytest_cache/", ".venv/", ".tools/", "dist/", "mutants/", "static/built/"] },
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
  { files: TELEVISION_SCRIPTS, settings: { televisions: true }, languageOptions: { ecmaVersion: 2019 } },
  { files: ["static/css/{site,tv*}.css", "templates/tv/{code,event,screen}.html", "templates/tables/tv*.jinja"], settings: { televisions: true } },
  { files: ["static/css/site.css"], rules: { "support/styles": ["error", [...HARMLESS, ...PLAINER_ON_TELEVISIONS]] } },
];
