// After an upgrade the page reloads itself, at a moment when nothing is on its way.

import { reloadWhen } from "../build.js";
import { forget, recall, remember } from "../storage.js";
import { link } from "./link.js";
import { table } from "./page.js";

const CARRIED_MS = 60000;
const holds = [() => document.querySelector("dialog[open]")];
let isOutdated = false;

export function holdReloadWhile(isBusy) {
  holds.push(isBusy);
}

// The old page still takes taps and keys while the new one loads. This hands what `read` gives at
// the last instant to the next page, and returns what the page before handed to this one.
export function carryOver(name, read) {
  const key = `carried:${name}:${table.dataset.seedHash}:${location.pathname}`;
  addEventListener("pagehide", () => {
    if (isOutdated) remember(key, JSON.stringify({ at: Date.now(), value: read() }), "sessionStorage");
  });
  const carried = JSON.parse(recall(key, "sessionStorage"));
  forget(key, "sessionStorage");
  return carried && Date.now() - carried.at < CARRIED_MS ? carried.value : null;
}

function reloadSoon() {
  isOutdated = true;
  reloadWhen(() => !holds.some((isBusy) => isBusy()));
}

link.on("outdated", reloadSoon);
table.addEventListener("table:unknown-part", reloadSoon);
