// A sheet's sums, worked out here while entries wait. A test holds them to games/rules/scoring.py.

import { arithmetic, boxIn, isFilled, isOut, put, putTotals, seatsIn } from "./grid.js";

const NUMBERS = 6;
const addUp = (points) => points.reduce((sum, each) => sum + each, 0);

function subtotals(design, { times }, scores) {
  const [numbers, own] = [addUp(scores.slice(0, NUMBERS)), scores.slice(NUMBERS)];
  const bonus = design.bonus && numbers >= design.bonus.at ? design.bonus.points : 0;
  const [low, high] = ["lowest", "highest"].map((end) => own[design.rows.findIndex(({ needs }) => needs === end)] ?? 0);
  const difference = (low && high ? Math.max(high - low, 0) : 0) * (design.times_ones ? scores[0] : 1);
  const formations = addUp(own) - low - high;
  const total = (numbers + bonus + formations + difference) * times;
  return { numbers, formations, difference, total, bonus: bonus ? `${numbers}+${bonus}` : `${numbers}/${design.bonus?.at}` };
}

function totalOf(grid, seat) {
  const { design, columns } = arithmetic;
  const pointsIn = (box) => Number(boxIn(grid, seat, box)?.textContent ?? 0);
  const totals = columns.map((boxes, column) => {
    const sums = subtotals(design, design.columns[column], boxes.map(pointsIn));
    for (const [name, text] of Object.entries(sums)) grid.querySelector(`[data-sum="${seat}:${column}:${name}"]`)?.replaceChildren(text);
    return sums.total;
  });
  return addUp(totals) + pointsIn("extra");
}

export const emptyBoxes = (grid) => [...grid.querySelectorAll("[data-box]:empty")].filter(({ dataset }) => !isOut(grid, dataset.seat));

export function wipe(grid) {
  for (const button of grid.querySelectorAll("[data-box]")) {
    const isCount = button.dataset.box === "extra";
    put(button, isCount ? 0 : null);
    button.toggleAttribute("data-stays", isCount);
    button.disabled = false;
  }
}

// Returns whether the game is over.
export function pencil(grid, moves) {
  for (const { seat, box, points } of moves) {
    const button = boxIn(grid, seat, box);
    put(button, points);
    button.className = "pencilled";
  }
  for (const button of grid.querySelectorAll("[data-above]")) {
    const { seat, above } = button.dataset;
    button.disabled = isOut(grid, seat) || !isFilled(boxIn(grid, seat, above));
  }
  putTotals(grid, seatsIn(grid).map((seat) => totalOf(grid, seat)));
  return !emptyBoxes(grid).length;
}
