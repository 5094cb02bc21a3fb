// Shows, while names are typed, who would be seated and at what cost.

import { morph, parse } from "./morph.js";
import { newId } from "./storage.js";

const TYPING_MS = 350;
const form = document.getElementById("new-game");
const { players, game, key } = form.elements;
let timer = 0;
let asking = null;

async function preview() {
  asking?.abort();
  asking = new AbortController();
  const query = new URLSearchParams({ game: game.value, players: players.value });
  try {
    const response = await fetch(`${form.dataset.lineup}?${query}`, { signal: asking.signal });
    const lineup = parse(await response.text()).getElementById("lineup");
    if (lineup) morph(document.getElementById("lineup"), lineup);
  } catch {
    // Superseded or offline. Creating the game checks the names anyway.
  }
}

function showGameOptions() {
  for (const part of form.querySelectorAll("[data-for-game]")) part.hidden = part.dataset.forGame !== game.value;
}

form.addEventListener("input", () => {
  showGameOptions();
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_MS);
});
form.addEventListener("click", (event) => {
  if (event.target.name !== "add") return;
  event.preventDefault();
  players.value = [players.value.replace(/[\s,]+$/, ""), event.target.value].filter(Boolean).join(", ");
  preview();
});
// Coming back to this page means a new game, not a second click on the last one.
addEventListener("pageshow", () => {
  key.value = newId();
  showGameOptions();
});
