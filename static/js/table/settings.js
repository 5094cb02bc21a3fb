// Switches that this browser remembers: sound, fast bots, and whether tips are dismissed.

import { recall, remember } from "../storage.js";
import { find, findAll, isOver, table, whenDrawn } from "./page.js";

export const isOn = (name) => find(`[data-setting="${name}"]`)?.getAttribute("aria-pressed") === "true";

for (const button of findAll("[data-setting]")) {
  const name = button.dataset.setting;
  button.setAttribute("aria-pressed", recall(name) === "true");
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn(name));
    remember(name, isOn(name));
  });
}

const tipsName = `tips-dismissed:${document.body.className}`;
function dismissTips() {
  remember(tipsName, true);
  table.classList.add("tips-dismissed");
}
if (recall(tipsName)) dismissTips();
table.addEventListener("click", ({ target }) => target.closest("[data-dismiss-tips]") && dismissTips());
whenDrawn(() => isOver() && dismissTips());
