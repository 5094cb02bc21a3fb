// Looking at another player's sheet. The view returns to the dice when the turn changes.

import { find, findAll, table, whenDrawn } from "./page.js";

let looking = null;
let turn = null;

function show() {
  table.toggleAttribute("data-looking", looking !== null);
  for (const tab of findAll("[data-look]")) {
    const sheet = document.getElementById(tab.getAttribute("aria-controls"));
    const current = looking === null ? sheet.classList.contains("shown") : tab.dataset.look === looking;
    sheet.classList.toggle("looked-at", current);
    tab.setAttribute("aria-current", current);
  }
}

export function lookAtDice() {
  looking = null;
  show();
}

table.addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-look]");
  if (tab) {
    looking = tab.dataset.look;
    show();
    const sheet = find(".looked-at");
    if (sheet.getBoundingClientRect().top > innerHeight / 2) sheet.scrollIntoView();
  } else if (target.closest('[data-move="roll"]')) lookAtDice();
});

whenDrawn(() => {
  const now = find("#status").dataset.turn;
  if (now !== turn) looking = null;
  turn = now;
  show();
});
