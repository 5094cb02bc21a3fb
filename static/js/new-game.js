// The new-game form without reloads. The server still decides: it redraws the form after each change.

import { morph, parse } from "./morph.js";
import { newId } from "./storage.js";

const TYPING_MS = 500;
const form = document.getElementById("new-game");
const namesField = () => form.elements.players;
// Each change starts from the form that the one before it drew, so none is lost on a slow line.
let queue = Promise.resolve();
let unanswered = 0;
let timer = 0;

// A field that has been touched no longer follows its attributes.
function takeDrawnValues(part) {
  for (const box of part.querySelectorAll("[type=radio], [type=checkbox]")) box.checked = box.defaultChecked;
  for (const list of part.querySelectorAll("select")) {
    list.selectedIndex = Math.max([...list.options].findIndex((option) => option.defaultSelected), 0);
  }
}

async function ask(fields) {
  const sent = new URLSearchParams(new FormData(form));
  sent.delete("csrfmiddlewaretoken");
  for (const [name, value] of Object.entries(fields)) sent.set(name, value);
  const answer = parse(await (await fetch(`${form.dataset.lineup}?${sent}`)).text());
  const focused = document.activeElement;
  for (const part of form.querySelectorAll("[data-redrawn]")) {
    morph(part, answer.getElementById(part.id).cloneNode(true));
    if (unanswered === 1) takeDrawnValues(part);
  }
  if (!focused.isConnected) document.getElementById("lineup").focus({ preventScroll: true });
  return answer.getElementById("players")?.value;
}

// Offline, nothing is redrawn. Play has the server check everything anyway.
function enqueue(step) {
  clearTimeout(timer);
  unanswered += 1;
  queue = queue.then(step).catch(() => {}).then(() => (unanswered -= 1));
}

const preview = () => enqueue(() => ask({}));

function edit({ name, value }) {
  const field = namesField();
  const typed = field.value;
  const giveBack = (...names) => (field.value = [...names, field.value].filter(Boolean).join(", "));
  field.value = "";
  enqueue(() => ask({ players: typed, [name]: value }).then(giveBack, () => giveBack(typed, name === "add" && value)));
}

form.addEventListener("input", ({ target }) => {
  if (target !== namesField()) return preview();
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_MS);
});
form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-edits]")) edit(button);
  else if (button && unanswered) queue.then(() => button.isConnected && button.click());
  else return;
  event.preventDefault();
});
// Coming back to this page means a new game, not a second click on the last one.
addEventListener("pageshow", () => {
  form.elements.key.value = newId();
  const restored = [...form.elements].some((field) => field.checked !== field.defaultChecked);
  if (restored || namesField()?.value !== namesField()?.defaultValue) preview();
});
