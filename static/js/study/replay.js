// Steps through a replay without reloading the page. One position is fetched at a time, and
// those passed over meanwhile are skipped, so a held key or a dragged slider never falls behind.

import "../table/explain.js";
import "../table/tabs.js";
import { morph, parse } from "../morph.js";
import { request } from "../request.js";
import { complain, find, table } from "../table/page.js";

const TIMEOUT_MS = 8000;
const POSITIONS_KEPT = 200;
const ADDRESS_DELAY_MS = 200; // browsers limit how often the address may change

const slider = find("#slider");
const last = Number(slider.max);
const stops = table.dataset.stops.split(" ").map(Number);
const positions = new Map();
const shown = () => Number(find("#status").dataset.number);

let wanted = shown();
let loading = false;
let addressTimer = 0;

const STEPS = {
  first: () => 0,
  "turn-back": () => stops.findLast((stop) => stop < wanted) ?? 0,
  back: () => Math.max(wanted - 1, 0),
  next: () => Math.min(wanted + 1, last),
  "turn-next": () => stops.find((stop) => stop > wanted) ?? last,
  last: () => last,
};
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
const SHIFTED_KEYS = { ArrowLeft: "turn-back", ArrowRight: "turn-next" };

async function fetchParts(number) {
  try {
    const response = await request(`?move=${number}`, {}, TIMEOUT_MS);
    if (response.ok) return await response.json();
  } catch {
    // Told like any other failure to load.
  }
  positions.delete(number);
  return null;
}

function partsAt(number) {
  if (!positions.has(number)) positions.set(number, fetchParts(number));
  const parts = positions.get(number);
  if (positions.size > POSITIONS_KEPT) positions.delete(positions.keys().next().value);
  return parts;
}

// A phone shows half a sheet. Scroll to the chosen box, unless the chart is being looked at.
function followPencil() {
  if (find(".totals").getBoundingClientRect().top < innerHeight) return;
  find('[data-box][aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
}

function draw(parts) {
  for (const [name, html] of Object.entries(parts)) {
    const part = document.getElementById(name); // a contest that has just closed sends one more
    if (part) morph(part, parse(html).firstElementChild);
  }
  table.dispatchEvent(new Event("table:drawn"));
  followPencil();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    history.replaceState(null, "", `?move=${shown()}`);
    // The theme and language switches come back to this address.
    for (const next of document.querySelectorAll('input[name="next"]')) next.value = location.pathname + location.search;
  }, ADDRESS_DELAY_MS);
}

function aimAt(number) {
  wanted = slider.value = number;
  for (const end of ["x1", "x2"]) find("#cursor").setAttribute(end, `${(100 * number) / last}%`);
}

async function go(number, ahead = STEPS.next) {
  aimAt(number);
  if (loading) return;
  loading = true;
  while (shown() !== wanted) {
    const parts = await partsAt(wanted);
    complain(parts ? "" : table.dataset.unreachableText);
    if (parts) draw(parts);
    else aimAt(shown());
  }
  loading = false;
  partsAt(ahead());
}

const step = (name) => go(STEPS[name](), STEPS[name]);

followPencil();
table.addEventListener("click", (event) => {
  const link = event.target.closest("[data-go]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(link.dataset.go);
});
slider.addEventListener("input", () => go(Number(slider.value)));
find(".plot").addEventListener("click", ({ currentTarget, clientX }) => {
  const { left, width } = currentTarget.getBoundingClientRect();
  go(Math.round(last * Math.min(Math.max((clientX - left) / width, 0), 1)));
});
document.addEventListener("keydown", (event) => {
  const name = (event.shiftKey ? SHIFTED_KEYS : KEYS)[event.key];
  if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  step(name);
});
