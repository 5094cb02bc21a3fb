// Dice leave the table at the tap, and land when the throw is known. What moves is a cube over
// each die, which takes no tap: the button stays where it is, and is true all along.

import { isRollNext } from "./moves.js";
import { calm, find, findAll, onNew, table } from "./page.js";
import { knock } from "./sound.js";

const SPIN_MS = 420;
const MOST_SPINS = 8; // with no answer by then, the dice are put back
const BOUNCES = [0.45, 0.8]; // when a landing die touches the table

const between = (low, high) => low + Math.random() * (high - low);
const flights = new Map(); // by die, what ends its flight
let lifted = [];

// How each face is turned on a cube, whose opposite sides add up to 7.
const SIDES = { 1: ["Y", 0], 6: ["Y", 180], 2: ["X", 90], 5: ["X", -90], 3: ["Y", 90], 4: ["Y", -90] };
const turned = (face, way) => `rotate${SIDES[face][0]}(${way * SIDES[face][1]}deg)`;

// A cube is painted once. Between flights it waits beyond the left edge.
const cubes = [];
function newCube() {
  const cube = document.body.appendChild(document.createElement("div"));
  cube.className = "cube";
  for (const face in SIDES) {
    const side = cube.appendChild(document.createElement("i"));
    side.className = `die f${face}`;
    side.style.setProperty("--side", turned(face, 1));
  }
  return cube;
}

// All are measured before a cube moves, or each would lay the page out again.
const placed = (dice) => dice.map((die) => ({ die, place: die.getBoundingClientRect() }));

function fly({ die, place: { left, top, width } }, frames, timing) {
  flights.get(die)?.();
  const cube = (cubes[die.dataset.slot] ??= newCube());
  cube.style.cssText = `left: ${left}px; top: ${top}px; --die-size: ${width}px; transform: translateX(${-left - 2 * width}px)`;
  const faceUp = turned(/\bf([1-6])\b/.exec(die.className)?.[1] ?? 5, -1);
  const flight = cube.animate(frames.map((frame) => ({ ...frame, transform: `${frame.transform} ${faceUp}` })), timing);
  const hiding = die.animate({ opacity: [0, 0] }, timing);
  const end = () => {
    flight.cancel();
    hiding.cancel();
    flights.delete(die);
  };
  flights.set(die, end);
  hiding.onfinish = end;
}

const pose = (height, size, [x, y, z], share) =>
  `translateY(${-height}%) scale3d(${size}, ${size}, ${size}) ` +
  `rotateX(${x * share}deg) rotateY(${y * share}deg) rotateZ(${z * share}deg)`;

const anySpin = () => [360, 360, 360].map((turn) => (Math.random() < 0.5 ? turn : -turn));

function lift(die) {
  const spin = anySpin();
  const frames = [0, 1].map((share) => ({ transform: pose(22, 0.72, spin, share) }));
  fly(die, frames, { duration: SPIN_MS, iterations: MOST_SPINS, iterationStart: Math.random() });
}

function land(die) {
  const duration = between(380, 520);
  BOUNCES.forEach((share, index) => knock((duration * share) / 1000, 0.2 / (1 + 2 * index)));
  if (calm.matches) return;
  const spin = anySpin();
  const frames = [
    { transform: pose(40, 0.72, spin, 1), easing: "cubic-bezier(.3, .2, .8, .7)" },
    { transform: pose(0, 0.8, spin, 0.3), offset: BOUNCES[0] },
    { transform: pose(14, 0.86, spin, 0.12), offset: 0.62 },
    { transform: pose(0, 0.96, spin, -0.03), offset: BOUNCES[1], easing: "ease-out" },
    { transform: pose(0, 1, spin, 0) },
  ];
  fly(die, frames, { duration });
}

function pickUp() {
  if (table.hasAttribute("data-rolling")) return;
  table.toggleAttribute("data-rolling", true);
  if (calm.matches) return;
  // In Bones, all five are thrown again once all are kept.
  const loose = findAll('[data-slot][aria-pressed="false"]:not(.aside)');
  lifted = loose.length ? loose : findAll("[data-slot]");
  placed(lifted).forEach(lift);
}

function putBack() {
  table.removeAttribute("data-rolling");
  for (const die of lifted.splice(0)) flights.get(die)?.();
}

table.addEventListener("table:sent", () => {
  if (table.dataset.pending === "roll") pickUp();
  else if (!isRollNext()) putBack();
});
table.addEventListener("table:idle", putBack);
onNew(
  () => find("#dice")?.dataset.throw,
  () => {
    putBack();
    if (!document.hidden) placed(findAll("#dice .thrown")).forEach(land);
  },
);
table.addEventListener("table:pressed", ({ target }) => {
  // A roll does not wait for the answers to the taps before it.
  if (target.matches("#roll:enabled, #roll[data-after-choice]") && isRollNext()) pickUp();
  // A die that is kept while it still rolls shows as kept at once.
  flights.get(target)?.();
});
