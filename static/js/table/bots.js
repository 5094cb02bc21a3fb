// The server's timer steps the bots. A page asks for a step only to hurry it, when the timer is
// late, or when it has no socket to hear of it. The request names the version, so whoever asks,
// each step is made once.

import { isIdle, play } from "./moves.js";
import { find, table, version, whenDrawn } from "./page.js";
import { isOn } from "./settings.js";

const FAST_SHARE = 0.15;
const PATIENCE_MS = 1500;
let timer = 0;
let waitingAt = null;

function delay(pause) {
  if (isOn("fast-bots")) return pause * FAST_SHARE;
  return table.dataset.socket ? pause + PATIENCE_MS : pause;
}

function schedule() {
  const step = find("#status [data-step]");
  if (waitingAt === version()) return;
  clearTimeout(timer);
  waitingAt = step && version();
  if (!step) return;
  timer = setTimeout(() => {
    waitingAt = null;
    if (isIdle()) play({ move: "step" });
  }, delay(Number(step.dataset.step)));
}

whenDrawn(schedule);
table.addEventListener("table:idle", schedule);
