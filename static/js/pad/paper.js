// The pad as it is shown: the server's latest, with the entries that wait pencilled over it.

import { morph, parse } from "../morph.js";
import * as bones from "./bones.js";
import { preview } from "./dice.js";
import { arithmetic, isFilled } from "./grid.js";
import { keepForOffline } from "./offline.js";
import * as sheet from "./sheet.js";

const game = arithmetic.design ? sheet : bones;
export const drawn = document.getElementById("drawn");
let saved = drawn.cloneNode(true);
keepForOffline(saved);

export function keep(html) {
  const sent = parse(html).firstElementChild;
  if (sent.dataset.pad === saved.dataset.pad && Number(sent.dataset.revision) <= Number(saved.dataset.revision)) return;
  saved = sent;
  keepForOffline(saved);
}

export function draw(waiting) {
  const wanted = saved.cloneNode(true);
  const [grid, finished] = ["#grid", "#finished"].map((id) => wanted.querySelector(id));
  const afresh = waiting.map(({ again }) => again).lastIndexOf(true);
  if (afresh >= 0) {
    grid.querySelectorAll(".out, .latest").forEach(({ classList }) => classList.remove("out", "latest"));
    game.wipe(grid);
  }
  if (waiting.length) {
    finished.hidden = !game.pencil(grid, waiting.slice(afresh + 1).map(({ move }) => move));
    finished.querySelector("#result").hidden = true;
  }
  preview(grid, !finished.hidden);
  // Were it hidden for a moment, the page would jump.
  wanted.querySelector("#jumps").hidden = drawn.querySelector("#jumps").hidden;
  morph(drawn, wanted);
}

export function mayRubOut(button) {
  const { seat, box } = button.dataset;
  const below = drawn.querySelector(`[data-seat="${seat}"][data-above="${box}"]`);
  return isFilled(button) && !("stays" in button.dataset) && !(below && isFilled(below));
}

export function isLastBox(button) {
  const empty = game.emptyBoxes(drawn);
  return empty.length === 1 && empty[0] === button;
}
