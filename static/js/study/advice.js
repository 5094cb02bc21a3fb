// The advice board, without reloading. Dice show at once, and the server draws the rest. One question
// is asked at a time, and an answer is dropped if the position has changed meanwhile.

import { morph, parse } from "../morph.js";
import { request } from "../request.js";

const TIMEOUT_MS = 15000;
const TYPING_MS = 900;
const DICE = 5;

const board = document.getElementById("board");
const form = document.getElementById("position");
const typed = form.elements.dice;

let wanted = null;
let asking = false;
let typingTimer = 0;

const addressOfForm = () =>
  `/advice/?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;

function draw(html, address) {
  morph(board, parse(html).firstElementChild);
  for (const box of form.querySelectorAll('[type="checkbox"], [type="radio"]')) box.checked = box.defaultChecked;
  typed.value = typed.defaultValue;
  history.replaceState(null, "", board.dataset.address || address);
  // The theme and language switches come back to this address.
  for (const next of document.querySelectorAll('input[name="next"]')) next.value = location.pathname + location.search;
}

async function ask(address = addressOfForm()) {
  clearTimeout(typingTimer);
  wanted = address;
  board.setAttribute("aria-busy", true);
  if (asking) return;
  asking = true;
  while (wanted) {
    const asked = wanted;
    const answer = await request(asked, {}, TIMEOUT_MS).then((response) => response.json()).catch(() => null);
    if (wanted !== asked) continue;
    wanted = null;
    document.getElementById("unreachable").hidden = Boolean(answer);
    if (answer) draw(answer.html, asked);
  }
  asking = false;
}

function untick(selector) {
  for (const box of form.querySelectorAll(selector)) box.checked = false;
}

function tapDie(key) {
  const dice = { none: "", back: typed.value.slice(0, -1) }[key] ?? typed.value + key;
  if (dice.length > DICE) return;
  typed.value = dice;
  untick('[name="keep"]');
  form.querySelectorAll("#hand .die").forEach((die, slot) => {
    die.className = `die f${dice[slot] ?? 0}`;
    if (!dice[slot]) untick(`[name="first"][value="${slot}"]`);
  });
  ask();
}

board.addEventListener("click", (event) => {
  const key = event.target.closest("[data-dice]")?.dataset.dice;
  const link = event.target.closest("[data-try]");
  if (key) tapDie(key);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // The link is of the position before, until the new answer has come.
  if (!asking) ask(link.getAttribute("href"));
});
form.addEventListener("change", ({ target }) => {
  if (target.name === "roll") untick('[name="keep"]');
  ask();
});
form.addEventListener("input", ({ target }) => {
  if (target.type !== "text") return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(ask, TYPING_MS);
});
// Asking from the boxes folds them away, so that a phone shows the answer.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.querySelector("details")?.removeAttribute("open");
  document.activeElement.blur();
  scrollTo(0, 0);
  ask();
});
document.addEventListener("keydown", (event) => {
  if (event.target.matches('select, [inputmode]') || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-6]$/.test(event.key)) tapDie(event.key);
  else if (event.key === "Backspace") tapDie("back");
});
const games = document.querySelector("#which-game select");
games.addEventListener("change", () => games.form.submit());
// It may have been changed before this script came.
if (!games.selectedOptions[0].defaultSelected) games.form.submit();
addEventListener("online", () => board.hasAttribute("aria-busy") && ask());
