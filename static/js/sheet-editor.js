// The editor of house rules without reloads. The server reads the draft, and redraws it after each change.

import { morph, parse } from "./morph.js";
import { request } from "./request.js";

const TYPING_MS = 120;
const PATIENCE_MS = 8000;
const RETRY_MS = 3000;
const form = document.getElementById("editor");
const byId = (id) => document.getElementById(id);
// Each button acts on the draft that the one before it drew, so none is lost on a slow line.
const presses = [];
let changes = 0;
let drawnChanges = 0;
let isAsking = false;
let leaveBy = null;
let timer = 0;
let lookAgain = 0;

// The server may have changed a choice that another one ruled out.
function showChoicesAsDrawn() {
  for (const radio of form.querySelectorAll("[type=radio]")) radio.checked = radio.defaultChecked;
}

function draw({ html, line }, button, isLatest) {
  const focused = document.activeElement;
  const anchor = button?.isConnected ? button : focused;
  const top = anchor.getBoundingClientRect().top;
  morph(byId("draft"), parse(html).getElementById("draft"));
  if (isLatest) showChoicesAsDrawn();
  // Whatever is under the finger stays there, even when its line moves.
  if (anchor.closest(".line") && anchor.offsetParent) scrollBy(0, anchor.getBoundingClientRect().top - top);
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  if (button?.value.startsWith("add-") && line) {
    byId(button.value.split(" ")[0]).open = false;
    byId(line).classList.add("fresh");
    byId(line).querySelector("summary").focus();
  }
  presses.forEach(showAtOnce);
}

async function ask() {
  clearTimeout(timer);
  if (isAsking) return;
  // Leaving waits for the last change, which a page that fails to load would otherwise lose.
  if (!presses.length && changes === drawnChanges) return leave();
  const [button] = presses;
  const sentChanges = changes;
  const body = new URLSearchParams(new FormData(form));
  body.set("do", button?.value ?? "update");
  isAsking = true;
  try {
    const response = await request(form.action, { method: "POST", body, keepalive: true }, PATIENCE_MS);
    // A refusal is a page of its own, which says why.
    if (response.status >= 400 && response.status < 500) return submitBy(button?.value ?? "update");
    const answer = await response.json();
    if (button) presses.shift();
    drawnChanges = sentChanges;
    draw(answer, button, changes === sentChanges);
    timer = setTimeout(ask);
    awaitBestPlay();
  } catch {
    byId("unsent").hidden = false;
    timer = setTimeout(ask, RETRY_MS);
  } finally {
    isAsking = false;
  }
}

function awaitBestPlay() {
  clearTimeout(lookAgain);
  if (!("awaited" in byId("best").dataset)) return;
  lookAgain = setTimeout(() => {
    changes += 1;
    ask();
  }, RETRY_MS);
}

function submitBy(deed) {
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: "do", value: deed });
  form.append(field);
  form.submit();
  field.remove();
}

function leave() {
  if (leaveBy) submitBy(leaveBy);
  leaveBy = null;
}

function showAtOnce(button) {
  const [deed] = button.value.split(" ");
  if (deed === "remove" || deed === "restore") button.closest(".line").classList.toggle("removed", deed === "remove");
}

function focusWhatIsLeft(line) {
  const control = line.querySelector(line.classList.contains("removed") ? ".gone button" : "summary");
  control.focus({ preventScroll: true });
}

form.addEventListener("input", ({ target }) => {
  changes += 1;
  clearTimeout(timer);
  timer = setTimeout(ask, target.type === "text" ? TYPING_MS : 0);
});
form.addEventListener("change", ask);

form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=do]");
  if (!button) return;
  event.preventDefault();
  if (button.id === "update") {
    // Enter puts a phone's keyboard away.
    if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
  } else if ("leaves" in button.dataset) {
    leaveBy = button.value;
  } else {
    presses.push(button);
    showAtOnce(button);
    if (!button.offsetParent) focusWhatIsLeft(button.closest(".line"));
  }
  ask();
});

// A number is replaced more often than it is mended. Safari would undo a selection made before the tap ends.
form.addEventListener("focusin", ({ target }) => {
  if (target.matches("input.number")) setTimeout(() => document.activeElement === target && target.select());
});

awaitBestPlay();
