// Looking at another player's sheet and, all at once, their dice.
// The view returns to the dice when the turn changes.

import { find, findAll, isAwaited, table, whenDrawn } from "./page.js";

const tabs = findAll("[data-look]");
const peeks = findAll(".peek");
let looking = null;
let turn = null;
let wasAwaited = false;

function showDice() {
  const peek = peeks.find((dice) => (looking === null ? "awaited" in dice.dataset : looking !== turn && dice.id === `peek-${looking}`));
  table.toggleAttribute("data-peeking", Boolean(peek));
  for (const dice of peeks) dice.classList.toggle("looked-at", dice === peek);
}

function show() {
  showDice();
  table.toggleAttribute("data-looking", looking !== null);
  for (const tab of tabs) {
    const sheet = document.getElementById(tab.getAttribute("aria-controls"));
    const current = looking === null ? sheet.previousElementSibling.matches(".shown") : tab.dataset.look === looking;
    sheet.classList.toggle("looked-at", current);
    if (tab.getAttribute("aria-current") !== String(current)) tab.setAttribute("aria-current", current);
  }
}

// Side by side, the sheet in play may be on a lower row; alone, it starts below the totals.
function bringSheetIntoView() {
  const sheets = tabs.length ? findAll(".sheet").filter((sheet) => sheet.offsetHeight) : [];
  if (sheets.length > 1) find(".sheet.looked-at").scrollIntoView({ block: "nearest" });
  else if (sheets.length) scrollTo({ top: Math.min(scrollY, table.offsetTop) });
}

// Each hidden sheet is laid out while nothing happens, so that its first turn costs no more than its next.
for (const sheet of findAll(".sheet > table")) window.requestIdleCallback?.(() => sheet.offsetHeight);

export function lookAtDice() {
  looking = null;
  show();
}

table.addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-look]");
  if (tab) {
    looking = tab.dataset.look;
    show();
    const sheet = find(".sheet.looked-at");
    if (sheet.getBoundingClientRect().top > innerHeight / 2) sheet.scrollIntoView();
  } else if (target.closest(table.hasAttribute("data-peeking") ? ".peek, [data-move]" : '[data-move="roll"]')) lookAtDice();
});

whenDrawn(() => {
  const now = find("#status").dataset.turn;
  const isNewRound = isAwaited() && !wasAwaited && peeks.length > 0;
  const passed = turn !== null && (now !== turn || isNewRound);
  wasAwaited = isAwaited();
  if (passed) looking = null;
  turn = now;
  show();
  if (passed && !document.activeElement.matches("input")) bringSheetIntoView();
});
