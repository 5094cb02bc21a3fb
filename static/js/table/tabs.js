// Looking at another player's sheet. The view returns to the dice when the turn changes.

import { find, findAll, table, whenDrawn } from "./page.js";

let looking = null;
let turn = null;

function show() {
  table.toggleAttribute("data-looking", looking !== null);
  for (const tab of findAll("[data-look]")) {
    const sheet = document.getElementById(tab.getAttribute("aria-controls"));
    const current = looking === null ? sheet.previousElementSibling.matches(".shown") : tab.dataset.look === looking;
    sheet.classList.toggle("looked-at", current);
    tab.setAttribute("aria-current", current);
  }
}

// Side by side, the sheet in play may be on a lower row; alone, it starts below the totals.
function bringSheetIntoView() {
  const sheets = findAll("[data-look]").length ? findAll(".sheet").filter((sheet) => sheet.offsetHeight) : [];
  if (sheets.length > 1) find(".looked-at").scrollIntoView({ block: "nearest" });
  else if (sheets.length) scrollTo({ top: Math.min(scrollY, table.offsetTop) });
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
  const passed = turn !== null && now !== turn;
  if (passed) looking = null;
  turn = now;
  show();
  if (passed && !document.activeElement.matches("input")) bringSheetIntoView();
});
