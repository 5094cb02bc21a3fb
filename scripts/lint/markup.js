// Templates: their elements and attributes. They are not HTML yet, so they are read as text.

import { child, data, rule } from "./support.js";

const { elements, global_attributes: anywhere } = data.html;
const TAG = /<([a-z][\w-]*)((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g;

export const blankTags = (text) =>
  text.replace(/\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/gs, (tag) => tag.replace(/./g, " "));

export const asText = {
  parse(text) {
    const loc = { start: { line: 1, column: 0 }, end: { line: 1, column: 0 } };
    return { type: "Program", body: [], tokens: [], comments: [], range: [0, text.length], loc };
  },
};

export default rule(({ sourceCode }, check) => ({
  Program() {
    for (const { 1: name, 2: rest, index } of blankTags(sourceCode.text).matchAll(TAG)) {
      const place = { loc: sourceCode.getLocFromIndex(index) };
      const element = child(elements, name);
      check(place, `<${name}>`, element);
      for (const attribute of rest.replace(/=("[^"]*"|'[^']*'|\S*)/g, "").match(/[\w-]+/g) ?? []) {
        check(place, attribute, child(element, attribute) ?? child(anywhere, attribute));
      }
    }
  },
}));
