import assert from "node:assert/strict";
import test from "node:test";

import { ESLint } from "eslint";

const eslint = new ESLint();
const PATHS = {
  js: "static/js/new.js",
  css: "static/css/new.css",
  html: "templates/new.html",
  tvImport: "static/js/socket.js",
  tvCss: "static/css/tv.css",
};

async function complaints(kind, text) {
  const [{ messages }] = await eslint.lintText(text, { filePath: PATHS[kind] });
  return messages.map(({ message }) => message).join("; ");
}

const REFUSED = [
  ["js", "AbortSignal.timeout(1);", "AbortSignal.timeout is missing in Safari on iOS 15.4"],
  ["js", "navigator.wakeLock.request();", "navigator.wakeLock is missing"],
  ["js", "document.body.showPopover();", "showPopover is missing"],
  ["js", "document.forms[0].requestSubmit();", "requestSubmit is missing"],
  ["js", "[].toSorted();", "toSorted is missing"],
  ["js", "Object.groupBy([], String);", "Object.groupBy is missing"],
  ["js", "requestIdleCallback(alert);", "requestIdleCallback is missing"],
  ["js", "if (document.hidden) new OffscreenCanvas(1, 1);", "OffscreenCanvas is missing"],
  ["js", "addEventListener('scrollend', alert);", "the scrollend event is missing"],
  ["js", "/(?<=a)b/.test('');", "a lookbehind is missing"],
  ["js", "await fetch('/');", "is not allowed"],
  ["js", "navigator.share({});", "navigator.share is missing in Firefox"],
  ["js", "undeclared();", "'undeclared' is not defined"],
  ["css", "@media (scripting: none) { a { color: red } }", "@media (scripting) is missing"],
  ["css", "@media (width >= 40rem) { a { color: red } }", "a range in @media is missing"],
  ["css", 'a::after { content: "✓" / "" }', "content with alternative text is missing"],
  ["css", "a { text-decoration: underline 2px }", "the text-decoration shorthand is missing"],
  ["css", "a { text-decoration: line-through red }", "the text-decoration shorthand is missing"],
  ["css", "a:popover-open { color: red }", ":popover-open is missing"],
  ["css", "a { color: color-mix(in srgb, red, blue) }", "color-mix() is missing"],
  ["css", "a { --tint: color-mix(in srgb, red, blue) }", "color-mix() is missing"],
  ["css", "a { overflow: clip }", "overflow: clip is missing"],
  ["css", "a { width: 10cqw }", "the unit cqw is missing"],
  ["css", "a { user-select: none }", "user-select is missing"],
  ["css", "a { & b { color: red } }", "nesting is missing"],
  ["css", "@container (min-width: 1px) { a { color: red } }", "@container is missing"],
  ["html", '<dialog id="{{ "a>b" }}" popover>', "popover is missing"],
  ["html", '<button {% if a > 1 %}popovertarget="trap"{% endif %}>', "popovertarget is missing"],
  ["html", "<search>", "<search> is missing"],
  ["tvImport", "export class A { #b = 1; }", "Parsing error"],
  ["tvImport", "document.body?.click();", "Parsing error"],
  ["tvImport", "document.body.replaceChildren();", "replaceChildren is missing in Chrome 68"],
  ["tvCss", ":is(a, b) { color: red }", ":is is missing in Chrome 68"],
  ["tvCss", "a { display: flex; gap: 1px }", "gap outside a grid is missing in Chrome 68"],
];
const ACCEPTED = [
  ["tvCss", "a { display: grid; gap: 1px }"],
  ["js", "navigator.wakeLock?.request();"],
  ["js", "if (navigator.share) navigator.share({});"],
  ["js", "[1].findLast(Boolean).at(-1);"],
  ["css", 'a::after { content: "✓"; content: "✓" / "" }'],
  ["css", "a { text-decoration: underline; text-decoration-thickness: 2px }"],
  ["css", "a { -webkit-user-select: none; user-select: none }"],
  ["css", "@supports (overflow: clip) { a { overflow: clip } }"],
  ["css", "a:has(b) { height: 100dvh; overscroll-behavior: none }"],
  ["html", '<dialog class="popover">'],
];

for (const [kind, text, complaint] of REFUSED) {
  test(`refuses ${text}`, async () => {
    const said = await complaints(kind, text);
    assert.ok(said.includes(complaint), said);
  });
}
for (const [kind, text] of ACCEPTED) {
  test(`accepts ${text}`, async () => assert.equal(await complaints(kind, text), ""));
}
