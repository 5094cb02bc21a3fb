// Keeps the screen on while a game is under way. An iPhone grants that only at a tap, and takes
// it back whenever the page is hidden.

import { isOver, whenDrawn } from "./page.js";

let lock = null;

async function stayAwake() {
  if (document.hidden || isOver() || lock?.released === false) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => lock);
}

for (const type of ["click", "keydown", "visibilitychange"]) document.addEventListener(type, stayAwake);
whenDrawn(() => isOver() && lock?.release());
stayAwake();
