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

// The nearest open box in a direction, preferring one in line.
function neighbour(box, [right, down]) {
  const [column, row] = place(box);
  const distance = (other) => {
    const [across, along] = place(other).map((value, axis) => value - [column, row][axis]);
    const ahead = across * right + along * down;
    return ahead > 0 ? ahead + 100 * Math.abs(across * down + along * right) : Infinity;
  };
  const ahead = openBoxes().filter((other) => distance(other) < Infinity);
  return ahead.sort((a, b) => distance(a) - distance(b))[0];
}

function tap(selector) {
  const button = find(selector);
  if (button?.disabled) press(button);
  else button?.click();
}

function obey(event) {
  const key = event.key.toLowerCase();
  // By position, since an AZERTY keyboard has its digits under Shift.
  const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code)?.[1];
  if (event.key in ARROWS && event.target.matches("[data-box]")) {
    neighbour(event.target, ARROWS[event.key])?.focus();
  } else if (event.repeat) return false;
  else if (key === "?") list.showModal();
  else if (digit) tap(`[data-slot="${digit - 1}"]`);
  else if (key in BUTTONS) tap(BUTTONS[key]);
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
