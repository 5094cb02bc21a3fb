// Shows what the taps on their way will do, ahead of the server's answer. Every change is noted
// and undone before the server's own parts are drawn, so a refusal needs no repair of its own.

import { find, findAll } from "./page.js";

let undo = [];

function pretend(element, property, value) {
  if (!element || element[property] === value) return;
  const truth = element[property];
  undo.push(() => (element[property] = truth));
  element[property] = value;
}

const pretendPressed = (button, pressed) => pretend(button.getAttributeNode("aria-pressed"), "value", String(pressed));

function pretendNextAction(button, isNext) {
  if (!button) return;
  const others = [...button.classList].filter((name) => name !== "go" && name !== "idle");
  pretend(button, "className", [...others, ...(isNext ? ["go"] : [])].join(" "));
}

export function showTruth() {
  for (const step of undo.reverse()) step();
  undo = [];
}

export function keptAfter(taps) {
  let kept = findAll('[data-slot][aria-pressed="true"]').map((die) => Number(die.dataset.slot));
  for (const { slot, move } of taps) {
    if (slot === undefined) kept = move?.slots ?? kept;
    else kept = kept.includes(slot) ? kept.filter((other) => other !== slot) : [...kept, slot];
  }
  return [...kept].sort();
}

function showKept(kept) {
  const dice = findAll("[data-slot]:enabled");
  if (!dice.length) return;
  for (const die of dice) pretendPressed(die, kept.includes(Number(die.dataset.slot)));

  // Where it depends on the faces, the server lists the selections that allow each move.
  const allowed = find("#ahead")?.dataset;
  if (!allowed) return pretend(find("#roll:not([data-after-choice])"), "disabled", kept.length === dice.length);
  for (const move of ["roll", "bank"]) {
    const listed = allowed[move].split(" ").includes(kept.join("") || "none");
    pretend(find(`#${move}`), "disabled", !listed);
  }
}

function showPencil(selector) {
  const chosen = find(`${selector}:enabled`);
  if (!chosen) return;
  for (const box of findAll("[data-box]:enabled")) pretendPressed(box, box === chosen);
  // Whether Roll or Confirm comes next for a box to call is for the server to say.
  if ("call" in chosen.dataset) return;
  pretendNextAction(find("#roll"), false);

  const confirm = find("#confirm:enabled, #confirm[data-after-choice]");
  pretend(confirm, "disabled", false);
  pretendNextAction(confirm, true);
  pretend(confirm?.querySelector("small"), "innerHTML", "");
}

export function showAhead(taps) {
  showTruth();
  if (taps.some(({ kind }) => kind === "keep")) showKept(keptAfter(taps));
  const choice = taps.findLast(({ kind }) => kind === "choose");
  if (choice) showPencil(choice.selector);
}
