// The table on the page. It fires "table:drawing" before each change, and "table:drawn" after.

import { morph, parseEach } from "../morph.js";
import { interject } from "./interject.js";

export const table = document.getElementById("table");
export const find = (selector) => table.querySelector(selector);
export const findAll = (selector) => [...table.querySelectorAll(selector)];
export const field = (name) => find(`input[name="${name}"]`);
export const version = () => Number(table.dataset.version);
export const revision = () => Number(table.dataset.revision);
export const isOver = () => Boolean(find("#result:not([hidden])"));
export const isAwaited = () => "yourTurn" in find("#status").dataset;
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

const problem = document.getElementById("problem");
const PROBLEM_MS = 6000;
let problemTimer = 0;

export function whenDrawn(listener) {
  table.addEventListener("table:drawn", listener);
  listener();
}

// Runs an effect when something on the table takes a new value, but not for what a page loads with.
export function onNew(read, effect) {
  let last = read();
  table.addEventListener("table:drawn", () => {
    const now = read();
    if (now && now !== last) effect();
    last = now;
  });
}

export function draw(update) {
  const hadFocus = table.contains(document.activeElement) ? document.activeElement : null;
  table.dispatchEvent(new Event("table:drawing"));
  for (const wanted of parseEach(Object.values(update.parts))) {
    const part = document.getElementById(wanted.id);
    if (part) morph(part, wanted);
    else table.dispatchEvent(new Event("table:unknown-part"));
  }
  table.dataset.version = field("version").value = update.version;
  table.dataset.revision = update.revision;
  table.classList.toggle("ended", isOver());
  table.dispatchEvent(new Event("table:drawn"));
  if (hadFocus) keepFocus(hadFocus);
}

// When the focused control goes away, the focus moves to the next thing to do.
function keepFocus(element) {
  if (element.isConnected && !element.disabled && element.id !== "status") {
    if (document.activeElement !== element) element.focus({ preventScroll: true });
    return;
  }
  const next = find("#result:not([hidden])") ?? find(".dock .go:enabled") ?? find("#status");
  next.focus({ preventScroll: true });
}

// A complaint that ends the table stands above it. Any other comes where the player is looking.
export function complain(text, { lasting = false, final = false } = {}) {
  clearTimeout(problemTimer);
  const chat = find("#chat.open .chat-foot");
  problem.classList.remove("interjection");
  (chat ?? document.getElementById("way-out") ?? table).before(problem);
  if (!chat && !final && !isOver()) interject(problem);
  problem.hidden = !text;
  problem.textContent = text;
  if (text && !problem.matches(".interjection")) problem.scrollIntoView({ block: "nearest" });
  if (!lasting) problemTimer = setTimeout(() => (problem.hidden = true), PROBLEM_MS);
}

export function withdrawComplaint(text) {
  if (problem.textContent === text) complain("");
}
