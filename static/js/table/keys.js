// Playing by keyboard. A key presses the same button that a finger would.

import { press } from "./moves.js";
import { find, findAll } from "./page.js";
import { lookAtDice } from "./tabs.js";

const list = document.getElementById("keys");
const BUTTONS = { r: '[data-move="roll"]', c: '.main[data-move="pass"]', b: '[data-move="bank"]' };
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const openBoxes = () => findAll("[data-box]:enabled");

function place(box) {
  const cell = box.closest("td");
  return [cell.cellIndex, cell.parentElement.rowIndex];
}

// The nearest open box in a direction. Up and down keep to the column while they can, and left and
// right skip no column that has an open box, so that every one can be reached.
function neighbour(box, [right, down]) {
  const [column, row] = place(box);
  const offsets = (other) => place(other).map((value, axis) => value - [column, row][axis]);
  const isAhead = ([across, along]) => across * right + along * down > 0;
  const distance = ([across, along]) => 100 * Math.abs(across) + Math.abs(along);
  const ahead = openBoxes().filter((other) => isAhead(offsets(other)));
  return ahead.sort((a, b) => distance(offsets(a)) - distance(offsets(b)))[0];
}

// A keyboard of another alphabet gives the sign that an English one has in the same place.
function signOf({ key, code, shiftKey }) {
  if (/^[ -~]+$/.test(key)) return key.toLowerCase();
  return code === "Slash" && shiftKey ? "?" : /^Key([A-Z])$/.exec(code)?.[1].toLowerCase();
}

// The digits count from the left, also where the dice are shown sorted.
const diceAsShown = () => findAll("[data-slot]").sort((a, b) => getComputedStyle(a).order - getComputedStyle(b).order);

function tap(button) {
  if (button?.disabled) press(button);
  else button?.click();
}

function obey(event) {
  const key = signOf(event);
  // By position, since an AZERTY keyboard has its digits under Shift.
  const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code)?.[1];
  if (event.key in ARROWS && event.target.matches("[data-box]")) {
    neighbour(event.target, ARROWS[event.key])?.focus();
  } else if (event.repeat) return false;
  else if (key === "?") list.showModal();
  else if (digit) tap(diceAsShown()[digit - 1]);
  else if (key in BUTTONS) tap(find(BUTTONS[key]));
  else if (key === "h") find("#hint:not([hidden])")?.click();
  else if (key === "s") {
    lookAtDice();
    (find('[data-box][aria-pressed="true"]:enabled') ?? openBoxes()[0])?.focus();
  } else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, textarea, select, dialog[open]")) return;
  if (obey(event)) event.preventDefault();
});
find("[data-show-keys]").addEventListener("click", () => list.showModal());
