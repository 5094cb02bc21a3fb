// The new-game form without reloads. The server still decides: it redraws the form after each change.

import { morph, parse } from "./morph.js";
import { newId } from "./storage.js";

const TYPING_MS = 500;
const form = document.getElementById("new-game");
const { players, key } = form.elements;
// Each change starts from the list that the one before it drew, so none is lost on a slow line.
let queue = Promise.resolve();
let unanswered = 0;
let timer = 0;

function draw(answer, sent) {
  const focused = document.activeElement;
  for (const part of form.querySelectorAll("[data-redrawn]")) {
    morph(part, answer.getElementById(part.id).cloneNode(true));
  }
  for (const box of answer.querySelectorAll("[type=checkbox]:checked")) {
    if (!sent.has(box.name)) form.elements[box.name].checked = true;
  }
  if (!focused.isConnected) document.getElementById("lineup").focus({ preventScroll: true });
}

async function ask(fields) {
  const sent = new URLSearchParams(new FormData(form));
  sent.delete("csrfmiddlewaretoken");
  for (const [name, value] of Object.entries(fields)) sent.set(name, value);
  const response = await fetch(`${form.dataset.lineup}?${sent}`);
  // Logged out: the page itself will say so.
  if (response.redirected) location.reload();
  const answer = parse(await response.text());
  draw(answer, sent);
  return answer.getElementById("players").value;
}

function giveBack(...names) {
  players.value = [...names, players.value].filter(Boolean).join(", ");
}

function preview() {
  clearTimeout(timer);
  // Offline, nothing is shown. Creating the game checks the names anyway.
  queue = queue.then(() => ask({})).catch(() => {});
}

function press({ name, value }) {
  const typed = players.value;
  players.value = "";
  clearTimeout(timer);
  unanswered += 1;
  queue = queue
    .then(() => ask({ players: typed, [name]: value }))
    .then(giveBack, () => giveBack(typed, name === "add" && value))
    .then(() => (unanswered -= 1));
}

form.addEventListener("input", ({ target }) => {
  if (target !== players) return preview();
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_MS);
});
form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button?.name && !(button && unanswered)) return;
  event.preventDefault();
  if (button.name) press(button);
  else queue.then(() => form.submit());
});
// Coming back to this page means a new game, not a second click on the last one.
addEventListener("pageshow", () => {
  key.value = newId();
  const restored = [...form.elements].some((field) => field.checked !== field.defaultChecked);
  if (restored || players.value !== players.defaultValue) preview();
});
