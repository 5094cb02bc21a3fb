// Rolls when the phone is shaken: once for each shake, and only while rolling is the next thing to do.

import { isIdle, press } from "./moves.js";
import { find } from "./page.js";

const JOLT = 19; // m/s² with gravity: about twice what a phone at rest feels
const JOLTS = 3; // fewer may be a phone that is put down hard
const APART_MS = 80; // one knock rings for several readings
const STILL_MS = 500;

let jolts = 0;
let joltedAt = -Infinity;

function isShake({ accelerationIncludingGravity: force, timeStamp }) {
  if (!force || Math.hypot(force.x, force.y, force.z) < JOLT) return false;
  if (timeStamp - joltedAt < APART_MS) return false;
  jolts = timeStamp - joltedAt > STILL_MS ? 1 : jolts + 1;
  joltedAt = timeStamp;
  return jolts === JOLTS;
}

export function rollOnShake(isWanted) {
  addEventListener("devicemotion", (event) => {
    if (!isWanted() || !isShake(event) || !isIdle() || document.querySelector("dialog[open], #chat.open")) return;
    // With a box pencilled, or a bank that wins, the next thing is another button.
    const roll = find("#roll.go:enabled");
    if (roll && !find("#bank.go:enabled")) press(roll);
  });
}
