// Bones: while a kept die is on its way, Roll and Bank follow the dice on screen, so that a tap
// right behind it is not lost and cannot bank onto 555 unwarned. The server lists the selections.

import { find, findAll, table, whenDrawn } from "./page.js";

function follow() {
  if (!find("[data-slot]:enabled")) return;
  const kept = findAll('[data-slot][aria-pressed="true"]').map((die) => die.dataset.slot);
  for (const move of ["roll", "bank"]) {
    const button = document.getElementById(move);
    const listed = find("#ahead").dataset[move].split(" ").includes(kept.join("") || "none");
    const ready = "pending" in table.dataset ? listed && button.name === "move" : "ok" in button.dataset;
    button.disabled = !ready;
  }
}

whenDrawn(follow);
new MutationObserver(follow).observe(table, { subtree: true, attributeFilter: ["aria-pressed", "data-pending"] });
