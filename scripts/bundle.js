// Writes static/built/, or with --check fails if what is there differs from a fresh build.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname, join, parse, relative } from "node:path";

import { build } from "esbuild";

const BUILT = "static/built";
const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => join(entry.parentPath, entry.name).replaceAll("\\", "/"))
    .sort();

// Stylesheets that are made of several, in the order of the cascade.
const table = (...own) => ["table", "players", ...own, "chart", "ending", "motion", "coach"];
const themes = readdirSync("static/css/themes").map((file) => parse(file).name);
const JOINED = {
  site: ["themes/light", "themes/dark (prefers-color-scheme: dark)", "site"],
  ...Object.fromEntries(themes.map((theme) => [`site-${theme}`, [`themes/${theme}`, "site"]])),
  "table-each": table("sheet", "sheet-each", "together"),
  "table-shared": table("sheet", "sheet-shared", "together"),
  "table-bones": table("bones"),
  live: ["chat", "reminders"],
  "new-game": ["lobby", "new-game", "sheet-choices"],
  "sheet-preview": ["sheet", "sheet-each"],
};

// Any other file is built if a template or a form's Media names it.
const naming = [...filesIn("templates"), "accounts/member_admin.py"];
const named = naming.flatMap((path) => read(path).match(/(?<=["'])(css|js)\/[\w/-]+\.\1(?=["'])/g) ?? []);
const names = new Set([...Object.keys(JOINED).map((name) => `css/${name}.css`), ...named]);

const PHONES = ["ios15.4"];
const TELEVISIONS = [...PHONES, "chrome68"];
const SCRIPTS = {
  // These two are not modules, since they run before the first paint.
  "js/first.js": { format: "iife", target: TELEVISIONS },
  "js/site.js": { format: "iife" },
  "js/accounts.js": { format: "iife" },
  "js/admin-link.js": { format: "iife" },
  "js/tv.js": { target: TELEVISIONS },
  // Whoever doubts the dice can read what checks them.
  "js/study/check.js": {
    minify: false,
    banner: { js: `/* Includes js-sha256.\n\n${read("node_modules/js-sha256/LICENSE.txt")}*/` },
  },
};

function optionsFor(name) {
  if (extname(name) === ".js") return { entryPoints: [`static/${name}`], format: "esm", target: PHONES, ...SCRIPTS[name] };
  const sheets = JOINED[parse(name).name] ?? [parse(name).name];
  const contents = sheets.map((sheet) => sheet.replace(/(\S+)(.*)/, '@import "./$1.css"$2;')).join("");
  return { stdin: { contents, loader: "css", resolveDir: "static/css" }, target: TELEVISIONS };
}

const fresh = new Map();
for (const name of names) {
  const { outputFiles, warnings } = await build({
    bundle: true,
    minify: true,
    charset: "utf8",
    external: ["/games/record-facts.js", "*.woff2", "*.svg"],
    preserveSymlinks: true, // or the output would name where node_modules really lies
    write: false,
    ...optionsFor(name),
  }).catch(() => process.exit(1)); // esbuild has said why
  if (warnings.length) process.exit(1);
  fresh.set(`${BUILT}/${name}`, outputFiles[0].text);
}

// By this yams_site/bundles.py tells, with no Node, that a source has changed since.
const sums = [...filesIn("static/css"), ...filesIn("static/js")].map((path) => [
  relative("static", path).replaceAll("\\", "/"),
  createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 12),
]);
fresh.set(`${BUILT}/.sources.json`, `${JSON.stringify(Object.fromEntries(sums), null, 1)}\n`);

if (process.argv.includes("--check")) {
  const paths = new Set([...fresh.keys(), ...filesIn(BUILT)]);
  const stale = [...paths].filter((path) => !existsSync(path) || read(path) !== fresh.get(path));
  if (stale.length) {
    console.error(`Out of date:\n  ${stale.join("\n  ")}\nRun "npm run build", and commit ${BUILT}/.`);
    process.exitCode = 1;
  }
} else {
  rmSync(BUILT, { recursive: true, force: true });
  for (const [path, text] of fresh) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
