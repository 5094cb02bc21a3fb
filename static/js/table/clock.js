// Shows a turn's time running down. The server alone ends the turn.

import { find, table, whenDrawn } from "./page.js";
import { tune } from "./sound.js";

const TICK_MS = 250;
const LOW_SECONDS = 5;
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

// This device's own time may be wrong by minutes.
const arrived = Date.now() - performance.now() + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
const skew = Number(table.dataset.now) * 1000 - arrived;
let timer = 0;
let warnedOf = null;

function inWords(seconds) {
  if (seconds < 60) return String(seconds);
  if (seconds < 600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, size] = UNITS.find(([, length]) => seconds >= 1.5 * length);
  return Math.round(seconds / size).toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" });
}

function tick() {
  clearTimeout(timer);
  const clock = find("#clock[data-ends]");
  if (!clock) return;
  const { ends, seconds } = clock.dataset;
  const left = Math.min(Math.max((ends - Date.now() - skew) / 1000, 0), seconds);
  const isLow = left <= LOW_SECONDS;
  clock.style.setProperty("--left", left / seconds);
  clock.classList.toggle("low", isLow);
  clock.firstElementChild.textContent = inWords(Math.ceil(left));
  if (isLow && clock.matches(".own") && warnedOf !== ends) {
    warnedOf = ends;
    tune(440, 440);
  }
  timer = setTimeout(tick, TICK_MS);
}

whenDrawn(tick);
