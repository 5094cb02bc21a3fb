// The score pad: tap a box, then one of the values that it can take.

import { keepAwake } from "../wake-lock.js";
import { markJumps } from "./jumps.js";
import { isBehind, outbox, waiting, write } from "./outbox.js";
import { draw, isLastBox, keep, mayRubOut, paper } from "./sheet.js";

const byId = (id) => document.getElementById(id);
const [picker, lastBox] = ["picker", "last-box"].map(byId);
let tapped = null;
let points = null;

function offerValues(button) {
  tapped = button;
  const values = byId("picker-values");
  values.replaceChildren(byId(`values-${button.dataset.box}`).content.cloneNode(true));
  values.querySelector(`[data-points="${button.textContent}"]`)?.setAttribute("aria-current", "true");
  byId("picker-title").textContent = button.dataset.label;
  byId("rub-out").hidden = !mayRubOut(button);
  picker.className = `picker seat-${button.dataset.seat}`;
  picker.showModal();
}

function enter(confirmed = false) {
  const { seat, box, label } = tapped.dataset;
  write({ move: "write", seat: Number(seat), box, points }, label, confirmed);
}

function choose(button) {
  points = button.id === "rub-out" ? null : Number(button.dataset.points);
  if (!isLastBox(tapped)) return enter();
  byId("last-box-entry").textContent = `${tapped.dataset.label}: ${points}`;
  lastBox.showModal();
}

paper.addEventListener("click", (event) => {
  const button = event.target.closest("[data-box]");
  if (!button) return;
  event.preventDefault();
  offerValues(button);
});

// Any button closes a dialog, and so does a tap beside it.
for (const dialog of [picker, lastBox]) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const button = target.closest("button");
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isBeside = target === dialog && (x < left || x > right || y < top || y > bottom);
    if (!(button || isBeside)) return;
    dialog.close();
    if (button?.matches("[data-points], #rub-out")) choose(button);
    else if (button?.id === "finish") enter(true);
  });
}

function redraw() {
  draw(waiting());
  markJumps();
  paper.classList.toggle("behind", isBehind());
}

outbox.on("sheet", keep);
outbox.on("change", redraw);
redraw();
keepAwake();
