// What this browser remembers of its player's taste. A switch that is on gives the table a class.

import { recall, remember } from "../storage.js";
import { find, findAll, table } from "./page.js";

export const isOn = (name) => table.classList.contains(`with-${name}`);

function set(name, on) {
  table.classList.toggle(`with-${name}`, on);
  find(`[data-setting="${name}"]`).setAttribute("aria-pressed", on);
}

for (const button of findAll("[data-setting]")) {
  const name = button.dataset.setting;
  set(name, recall(name) === "true");
  button.addEventListener("click", () => {
    set(name, !isOn(name));
    remember(name, isOn(name));
  });
}

// The size of text

const sizes = findAll("[data-text-size]");
const queries = new Map(); // each as it was written

// The rem of a media query is the browser's own, whatever the page sets. Scaling them too
// gives large text the layout of a smaller screen, as the browser's own setting does.
function scaleQueries(scale) {
  const ours = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
  for (const { media } of ours.flatMap((sheet) => [sheet, ...sheet.cssRules])) {
    if (!media?.mediaText.includes("rem")) continue;
    if (!queries.has(media)) queries.set(media, media.mediaText);
    media.mediaText = queries.get(media).replace(/[\d.]+(?=rem)/g, (length) => length * scale);
  }
}

function setTextSize(chosen) {
  const percent = chosen.dataset.textSize;
  for (const size of sizes) size.setAttribute("aria-pressed", size === chosen);
  document.documentElement.style.fontSize = `${percent}%`;
  scaleQueries(percent / 100);
}

for (const size of sizes) {
  if (size !== sizes[0] && size.dataset.textSize === recall("text-size")) setTextSize(size);
  size.addEventListener("click", () => {
    remember("text-size", size.dataset.textSize);
    setTextSize(size);
    size.scrollIntoView({ block: "center" });
  });
}

// Shake to roll. An iPhone gives its motion only to a page that asks from a tap, at each visit.

const noMotion = find("#no-motion");
let needsToAsk = true;

async function allowMotion() {
  needsToAsk = false;
  const motion = window.DeviceMotionEvent;
  const isAllowed = motion && (await (motion.requestPermission?.() ?? "granted")) === "granted";
  noMotion.hidden = Boolean(isAllowed);
  if (isAllowed) return (await import("./shake.js")).rollOnShake(() => isOn("shake"));
  set("shake", false);
  remember("shake", false);
  needsToAsk = true;
}

// After the switch's own listener. A click that a script made is no tap.
document.addEventListener("click", ({ isTrusted }) => {
  if (isTrusted && needsToAsk && isOn("shake")) allowMotion().catch(() => (needsToAsk = true));
});
// Elsewhere, and where the answer is still known, no tap is needed.
if (isOn("shake")) allowMotion().catch(() => (needsToAsk = true));
