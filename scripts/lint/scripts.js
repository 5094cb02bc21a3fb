// Scripts. A feature that some browser lacks passes behind `?.`, or under a condition that names it.

import { child, children, data, index, rule } from "./support.js";

const { builtins, classes, regular_expressions: patterns } = data.javascript;
const interfaces = { ...data.api, ...builtins };
const INSTANCES = { navigator: "Navigator", document: "Document", crypto: "Crypto", screen: "Screen" };
const CONDITIONS = ["IfStatement", "ConditionalExpression", "LogicalExpression"];

const everyMember = Object.values(interfaces).flatMap(children);
const anyMember = index(everyMember);
// Without types, the owner of a member is a guess: one of those that pages have in hand.
const COMMON = /^(Node|Element|Document|HTML\w*Element|Array|String|Set|Map|Promise|URLSearchParams|Response|Canvas\w*)$/;
const common = new Set(
  Object.entries(interfaces).flatMap(([name, members]) => (COMMON.test(name) ? Object.keys(members) : [])),
);

export default rule((context, check) => {
  const source = context.sourceCode;

  function isGuarded(node, name) {
    if (node.parent.optional && node.parent.property !== node) return true;
    const mentions = (test) => new RegExp(`\\b${name}\\b`).test(source.getText(test));
    const isTest = (parent) => (parent.test ?? parent.left) === node || parent.operator === "typeof";
    return (
      isTest(node.parent) ||
      source.getAncestors(node).some((around) => {
        const test = CONDITIONS.includes(around.type) && (around.test ?? around.left);
        return test && test.range[1] <= node.range[0] && mentions(test);
      })
    );
  }

  function memberOf(owner, name) {
    if (owner.type !== "Identifier" || !source.isGlobalReference(owner)) return undefined;
    const members = child(interfaces, INSTANCES[owner.name] ?? owner.name);
    return child(members, `${name}_static`) ?? child(members, name);
  }

  return {
    Identifier(node) {
      if (!source.isGlobalReference(node) || isGuarded(node, node.name)) return;
      check(node, node.name, child(interfaces, node.name) ?? child(data.api.Window, node.name));
    },
    "MemberExpression[computed=false]"(node) {
      const { name } = node.property;
      if (isGuarded(node, name) || node.object.property?.name === "dataset") return;
      const known = memberOf(node.object, name);
      if (known) check(node, `${node.object.name}.${name}`, known);
      else if (common.has(name)) check(node, name, anyMember(name));
    },
    CallExpression({ callee, arguments: [type] }) {
      if ((callee.property ?? callee).name !== "addEventListener" || type.type !== "Literal") return;
      check(type, `the ${type.value} event`, anyMember(`${type.value}_event`));
    },
    StaticBlock: (node) => check(node, "a static block", classes.static.initialization_blocks),
    "Literal[regex]"(node) {
      if (/\(\?<[=!]/.test(node.regex.pattern)) check(node, "a lookbehind", patterns.lookbehind_assertion);
    },
  };
});
