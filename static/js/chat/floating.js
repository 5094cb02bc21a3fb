// Reactions, which float over the table, and a glimpse of a line that arrives in a closed chat.

import { interject } from "../table/interject.js";
import { find } from "../table/page.js";
import { isOnScreen, log } from "./log.js";

const FLOAT_MS = 2600;
const GLIMPSE_MS = 4000;
const MOST_AT_ONCE = 8;
const sky = find("#chat-sky");

function piece(kind, seat, name, milliseconds) {
  const element = Object.assign(document.createElement("div"), { className: `${kind} ${seat}` });
  element.appendChild(document.createElement("b")).textContent = name;
  setTimeout(() => element.remove(), milliseconds);
  return element;
}

export function floatReaction(text, seat = `seat-${log.dataset.seat}`, name = "") {
  if (sky.children.length >= MOST_AT_ONCE) sky.firstElementChild.remove();
  const reaction = sky.appendChild(piece("floating", seat, name, FLOAT_MS));
  reaction.prepend(text);
  reaction.style.left = `${15 + Math.random() * 55}%`;
}

log.addEventListener("chat:line", ({ target: line }) => {
  // One's own reaction floated at the tap.
  if (line.matches(".own") || document.hidden) return;
  const seat = /seat-\d/.exec(line.className)?.[0] ?? "";
  const [name, text] = [...line.children].map((part) => part.textContent);
  if (line.matches(".reaction")) floatReaction(text, seat, name);
  else if (!isOnScreen()) {
    find(".glimpse")?.remove();
    const glimpse = interject(piece("glimpse", seat, name, GLIMPSE_MS));
    glimpse.dataset.text = text;
    glimpse.setAttribute("aria-hidden", true);
  }
});
