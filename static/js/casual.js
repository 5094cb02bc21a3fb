// A game's end changes the stats and the daily's result, which lie outside the table's parts.

import { morph, parse } from "./morph.js";
import { find, findAll, table } from "./table/page.js";

const RETRY_MS = 3000;
const isOver = () => Boolean(find("#result:not([hidden])"));

async function refresh(element) {
  try {
    const response = await fetch(element.dataset.refresh);
    if (response.status >= 500) throw new Error(response.statusText);
    const fresh = parse(await response.text()).getElementById(element.id);
    if (fresh) morph(element, fresh);
  } catch {
    setTimeout(refresh, RETRY_MS, element);
  }
}

let wasOver = isOver();
table.addEventListener("table:drawn", () => {
  if (isOver() && !wasOver) findAll("[data-refresh]").forEach(refresh);
  wasOver = isOver();
});
