// Styles. A feature that some browser lacks passes inside @supports, or after a plainer
// declaration of the same property.

import { child, children, data, index, lacking, rule } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const { media } = atRules;
const anyFunction = index([types, ...children(types).map(([, type]) => type)].flatMap(children));
const LINES = ["none", "underline", "overline", "line-through", "inherit"];
const CASCADE = ["inherit", "initial", "unset"];

function unit(name) {
  if (/^cq/.test(name)) return types.length.container_query_length_units;
  return child(types.length, name);
}

export default rule((context, report) => {
  let inSupports = 0;
  let block = [];
  let property = null; // the one whose value is being read, unless that value has a fallback
  let rules = 0;

  const check = (...details) => inSupports || report(...details);
  const checkValue = (...details) => property && check(...details);

  return {
    Atrule(node) {
      if (node.name === "supports") inSupports++;
      check(node, `@${node.name}`, child(atRules, node.name));
    },
    "Atrule[name=supports]:exit": () => inSupports--,
    Feature: (node) => check(node, `@media (${node.name})`, child(media, node.name.replace(/^m(in|ax)-/, ""))),
    FeatureRange: (node) => check(node, "a range in @media", media.range_syntax),
    Rule: (node) => rules++ && check(node, "nesting", selectors.nesting),
    "Rule:exit": () => rules--,
    "PseudoClassSelector, PseudoElementSelector"(node) {
      // A rule for one engine's own parts is meant to be dropped by the others.
      if (!node.name.startsWith("-")) check(node, `:${node.name}`, child(selectors, node.name));
    },
    Block: (node) => (block = node.children),
    Declaration(node) {
      const name = node.property;
      const twins = block.filter((other) => other.property?.replace(/^-\w+-/, "") === name);
      const prefixes = ["", ...twins.map((twin) => twin.property.slice(0, -name.length))];
      check(node, name, child(properties, name), prefixes);
      property = twins.length && twins[0] !== node ? null : name;

      const isGrid = block.some((other) => other.property === "display" && /grid/.test(context.sourceCode.getText(other)));
      if (/^(row-|column-)?gap$/.test(name) && !isGrid) check(node, "gap outside a grid", properties.gap.flex_context);

      const parts = node.value.children ?? [];
      if (name === "content" && parts.some((part) => part.type === "Operator" && part.value.trim() === "/")) {
        checkValue(node, "content with alternative text", properties.content.alt_text);
      }
      if (name === "text-decoration" && !parts.every((part) => LINES.includes(part.name))) {
        checkValue(node, "the text-decoration shorthand", properties[name]["includes_color-and-style"]);
      }
    },
    "Declaration:exit": () => (property = null),
    Identifier(node) {
      const values = child(properties, property);
      // The keywords of a property that is itself missing or prefixed tell nothing more.
      if (CASCADE.includes(node.name) || lacking(values).length) return;
      checkValue(node, `${property}: ${node.name}`, child(values, node.name));
    },
    Function: (node) => checkValue(node, `${node.name}()`, anyFunction(node.name)),
    // The value of a custom property is left unparsed.
    Raw(node) {
      for (const [, name] of node.value.matchAll(/([\w-]+)\(/g)) checkValue(node, `${name}()`, anyFunction(name));
    },
    Dimension: (node) => checkValue(node, `the unit ${node.unit}`, unit(node.unit)),
  };
});
