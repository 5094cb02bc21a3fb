// The pad's grid: the server's latest, with the boxes that wait to be sent pencilled over it.

import { morph, parse } from "../morph.js";

export const paper = document.getElementById("sheet");
const grid = document.getElementById("grid");
let saved = grid.cloneNode(true);

const boxIn = (table, seat, box) => table.querySelector(`[data-seat="${seat}"][data-box="${box}"]`);
export const isFilled = (button) => button.textContent !== "";

export function keep(html) {
  const table = parse(html).querySelector("table");
  if (Number(table.dataset.version) >= Number(saved.dataset.version)) saved = table;
}

export function draw(waiting) {
  const wanted = saved.cloneNode(true);
  for (const { seat, box, points } of waiting.map(({ move }) => move)) {
    const button = boxIn(wanted, seat, box);
    button.textContent = points ?? "";
    button.className = "pencilled";
    button.setAttribute("aria-label", button.dataset.label + (points === null ? "" : `: ${points}`));
  }
  for (const button of wanted.querySelectorAll("[data-above]")) {
    button.disabled = !isFilled(boxIn(wanted, button.dataset.seat, button.dataset.above));
  }
  morph(grid, wanted);
}

export function mayRubOut(button) {
  const { seat, box } = button.dataset;
  const below = grid.querySelector(`[data-seat="${seat}"][data-above="${box}"]`);
  return isFilled(button) && !("count" in button.dataset) && !(below && isFilled(below));
}

export function isLastBox(button) {
  const isIn = ({ dataset }) => !grid.querySelector(`#seat-${dataset.seat}.out`);
  const empty = [...grid.querySelectorAll("[data-box]")].filter((each) => !isFilled(each) && isIn(each));
  return empty.length === 1 && empty[0] === button;
}
