// A bot moves when a page asks it to. The request names the version, so however many
// pages ask, each step is made once.

import { isIdle, play } from "./moves.js";
import { find, table, version, whenDrawn } from "./page.js";
import { isOn } from "./settings.js";

const FAST_SHARE = 0.15;
let timer = 0;
let waitingAt = null;

function schedule() {
  const step = find("[data-step]");
  if (waitingAt === version()) return;
  clearTimeout(timer);
  waitingAt = step && version();
  if (!step) return;
  timer = setTimeout(() => {
    waitingAt = null;
    if (isIdle()) play({ move: "step" });
  }, step.dataset.step * (isOn("fast-bots") ? FAST_SHARE : 1));
}

whenDrawn(schedule);
table.addEventListener("table:idle", schedule);
