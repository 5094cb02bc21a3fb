// Reloads a table that release 1.0 opened. It runs in a frame inside that page: see games/display/old_pages.py.

import { recall, remember } from "./storage.js";

const LOOK_MS = 100;
const AFTER_TOUCH_MS = 250;
// Longer, to keep a phone's keyboard up, and for the next unsent line to follow the last.
const AFTER_WORDS_MS = 1500;

const page = parent.document;
const log = page.getElementById("chat-log");
const box = page.querySelector('[name="message"]');
let calmAt = Date.now() + (log ? AFTER_WORDS_MS : 0);
let pressedUntil = 0;

const disturb = (milliseconds) => (calmAt = Math.max(calmAt, Date.now() + milliseconds));
page.addEventListener("pointerdown", () => (pressedUntil = Date.now() + AFTER_WORDS_MS), true);
page.addEventListener("pointerup", () => (pressedUntil = Date.now() + AFTER_TOUCH_MS), true);
for (const type of ["input", "submit"]) page.addEventListener(type, () => disturb(AFTER_WORDS_MS), true);
if (log) new MutationObserver(() => disturb(AFTER_WORDS_MS)).observe(log, { childList: true });

// Where today's chat looks for what was being typed.
const draft = `draft:${parent.location.pathname}`;
parent.addEventListener("pagehide", () => {
  if (box) remember(draft, [recall(draft, "sessionStorage"), box.value].join(" ").trim(), "sessionStorage");
});

const timer = setInterval(() => {
  if (page.querySelector('#connection[data-state="lost"]')) disturb(AFTER_WORDS_MS);
  if (Date.now() < Math.max(calmAt, pressedUntil) || page.querySelector("#table[data-pending]")) return;
  clearInterval(timer);
  parent.location.reload();
}, LOOK_MS);
