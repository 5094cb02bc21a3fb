// The five dice that lie on the table, as tapped, and what they pay in each open box.

import { arithmetic, boxIn, isFilled } from "./grid.js";

const FIVE = 5;
const NUMBERS = 6;
const byId = (id) => document.getElementById(id);
const [tray, takeBack, whichRoll] = ["thrown", "take-back", "which-roll"].map(byId);
let dice = [];

const fiveRow = () => arithmetic.columns[0][NUMBERS + arithmetic.design.rows.findIndex(({ needs }) => needs === "five")];
const isJoker = (grid, seat) => arithmetic.design.extra_five && new Set(dice).size === 1 && isFilled(boxIn(grid, seat, fiveRow()));

// Its own number if that is open, otherwise below the numbers if it can.
function jokersBoxes(grid, seat) {
  const [boxes] = arithmetic.columns;
  const open = (names) => names.filter((box) => !isFilled(boxIn(grid, seat, box)));
  return [[boxes[dice[0] - 1]], boxes.slice(NUMBERS), boxes].map(open).find(({ length }) => length);
}

function pays(grid, { seat, box }) {
  const { hands, tables, boxes, jokers } = arithmetic.pays;
  const roll = whichRoll.value - 1;
  if (isJoker(grid, seat)) return jokersBoxes(grid, seat).includes(box) ? jokers[box][roll][dice[0] - 1] : undefined;
  return tables[boxes[box][roll]]?.[hands.indexOf([...dice].sort().join(""))];
}

export function preview(grid, isOver) {
  if (!tray) return;
  tray.hidden = isOver;
  const advice = new URL(grid.closest("#drawn").dataset.advice, location.href);
  advice.searchParams.set("dice", dice.join(""));
  advice.searchParams.set("roll", whichRoll.value);
  byId("advice").href = advice;
  for (const button of dice.length === FIVE ? grid.querySelectorAll("[data-box]:empty:enabled") : []) {
    const points = pays(grid, button.dataset);
    if (points === undefined) continue;
    button.dataset.pays = points;
    button.setAttribute("aria-label", `${button.dataset.label}: +${points}`);
  }
}

// The seat's extra points once these dice are written, if they earn it any.
export function extraFor(grid, seat) {
  const earns = isJoker(grid, seat) && Number(boxIn(grid, seat, fiveRow()).textContent);
  return earns && Number(boxIn(grid, seat, "extra").textContent) + arithmetic.design.extra_five;
}

function lay(faces) {
  dice = faces;
  if (!faces.length) whichRoll.value = 1;
  tray.dataset.count = faces.length;
  takeBack.disabled = !faces.length;
  takeBack.setAttribute("aria-label", faces.length ? `${faces.join(" ")}. ${takeBack.dataset.label}` : takeBack.textContent.trim());
  const slots = Array.from({ length: FIVE }, (_, slot) => Object.assign(document.createElement("i"), { className: `die f${faces[slot] ?? 0}` }));
  takeBack.querySelector(".dice").replaceChildren(...slots);
}

export const clearDice = () => tray && lay([]);

export function onDice(changed) {
  tray?.addEventListener("change", changed);
  tray?.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.dataset.face) lay([...dice, Number(button.dataset.face)].slice(0, FIVE));
    else lay(button === takeBack ? dice.slice(0, -1) : []);
    changed();
  });
  clearDice();
}
