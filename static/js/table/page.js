// The table on the page. After each change it fires "table:drawn".

import { morph, parse } from "../morph.js";

export const table = document.getElementById("table");
export const find = (selector) => table.querySelector(selector);
export const findAll = (selector) => [...table.querySelectorAll(selector)];
export const field = (name) => find(`input[name="${name}"]`);
export const version = () => Number(table.dataset.version);
export const revision = () => Number(table.dataset.revision);

const problem = document.getElementById("problem");
const PROBLEM_MS = 6000;
let problemTimer = 0;

export function whenDrawn(listener) {
  table.addEventListener("table:drawn", listener);
  listener();
}

export function draw(update) {
  const hadFocus = table.contains(document.activeElement) ? document.activeElement : null;
  for (const [name, html] of Object.entries(update.parts)) {
    morph(document.getElementById(name), parse(html).firstElementChild);
  }
  table.dataset.version = field("version").value = update.version;
  table.dataset.revision = update.revision;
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

export function complain(text, { lasting = false } = {}) {
  clearTimeout(problemTimer);
  problem.classList.add("toast");
  problem.hidden = !text;
  problem.textContent = text;
  if (!lasting) problemTimer = setTimeout(() => (problem.hidden = true), PROBLEM_MS);
}

export function withdrawComplaint(text) {
  if (problem.textContent === text) complain("");
}
