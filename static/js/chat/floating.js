// What floats over the table: reactions, and a glimpse of a line that arrives in a closed chat.

import { find } from "../table/page.js";
import { isOnScreen, log } from "./log.js";

const FLOAT_MS = 2600;
const GLIMPSE_MS = 4000;
const MOST_AT_ONCE = 8;
const sky = find("#chat-sky");

function float(kind, seat, name, milliseconds) {
  if (sky.children.length >= MOST_AT_ONCE) sky.firstElementChild.remove();
  const piece = sky.appendChild(document.createElement("div"));
  piece.className = `${kind} ${seat}`;
  piece.appendChild(document.createElement("b")).textContent = name;
  setTimeout(() => piece.remove(), milliseconds);
  return piece;
}

export function floatReaction(text, seat = `seat-${log.dataset.seat}`, name = "") {
  const piece = float("floating", seat, name, FLOAT_MS);
  piece.prepend(text);
  piece.style.left = `${15 + Math.random() * 55}%`;
}

log.addEventListener("chat:line", ({ target: line }) => {
  // One's own reaction floated at the tap.
  if (line.matches(".own") || document.hidden) return;
  const seat = /seat-\d/.exec(line.className)?.[0] ?? "";
  const [name, text] = [...line.children].map((part) => part.textContent);
  if (line.matches(".reaction")) floatReaction(text, seat, name);
  else if (!isOnScreen()) {
    sky.querySelector(".glimpse")?.remove();
    float("glimpse", seat, name, GLIMPSE_MS).dataset.text = text;
  }
});
