// Whenever a turn ends, shows what the challenge's maker did with the same one.

import { morph, parse } from "./morph.js";
import { findAll, isOver, whenDrawn } from "./table/page.js";

const RETRY_MS = 3000;
const rival = document.getElementById("rival");
const boxesFilled = () => findAll("td.ink").length;
let asked = boxesFilled();

async function fetchTurn(filled) {
  try {
    const response = await fetch(rival.dataset.url);
    const fresh = parse(await response.text()).getElementById("rival");
    if (filled === asked) morph(rival, fresh);
  } catch {
    if (filled === asked) setTimeout(fetchTurn, RETRY_MS, filled);
  }
}

whenDrawn(() => {
  if (isOver()) rival?.remove();
  else if (rival && boxesFilled() !== asked) fetchTurn((asked = boxesFilled()));
});
