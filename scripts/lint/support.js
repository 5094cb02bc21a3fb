// Which of the browsers that Yams supports lack a feature, by MDN's published data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const release = (browser, status) =>
  Object.entries(data.browsers[browser].releases).find(([, about]) => about.status === status)[0];

const PHONES_AND_COMPUTERS = {
  safari_ios: "15.4",
  firefox: release("firefox", "esr"),
  chrome: release("chrome", "current"),
  chrome_android: release("chrome_android", "current"),
};

// Samsung's and LG's sets of 2020. The `televisions` setting holds a file to them too.
const WITH_TELEVISIONS = { ...PHONES_AND_COMPUTERS, chrome: "68" };
// Those of the file that is being checked. ESLint takes one file at a time.
let oldest = PHONES_AND_COMPUTERS;

// A version is a number, "≤" and a number, "preview", or false for none.
const isBy = (version, limit) =>
  /\d/.test(version) && version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

function has(browser, feature, prefixes) {
  return [feature.__compat.support[browser] ?? []].flat().some(
    (since) =>
      !since.flags &&
      !since.alternative_name &&
      prefixes.includes(since.prefix ?? "") &&
      isBy(since.version_added, oldest[browser]) &&
      !isBy(since.version_removed, oldest[browser]),
  );
}

// `prefixes` are the spellings in use, with "" for the plain one.
export function lacking(feature, prefixes = [""]) {
  if (!feature?.__compat) return [];
  return Object.keys(oldest)
    .filter((browser) => !has(browser, feature, prefixes))
    .map((browser) => `${data.browsers[browser].name} ${oldest[browser]}`);
}

export const child = (parent, name) => (parent && Object.hasOwn(parent, name) ? parent[name] : undefined);

export const children = (parent) => Object.entries(parent).filter(([name]) => name !== "__compat");

// Where one name has several meanings, it passes if any of them does.
export function index(entries) {
  const meanings = new Map();
  for (const [name, feature] of entries) meanings.set(name, [...(meanings.get(name) ?? []), feature]);
  return (name) => meanings.get(name)?.find((feature) => !lacking(feature).length) ?? meanings.get(name)?.[0];
}

// Makes an ESLint rule. Its option lists the properties and attributes that a browser may ignore at no loss.
export function rule(visitors) {
  return {
    meta: { type: "problem", schema: [{ type: "array" }] },
    create(context) {
      oldest = context.settings.televisions ? WITH_TELEVISIONS : PHONES_AND_COMPUTERS;
      const harmless = context.options[0] ?? [];
      return visitors(context, (node, name, feature, prefixes) => {
        const browsers = lacking(feature, prefixes);
        if (!browsers.length || harmless.includes(name.split(": ")[0])) return;
        context.report({ loc: node.loc, message: `${name} is missing in ${browsers.join(", ")}` });
      });
    },
  };
}
