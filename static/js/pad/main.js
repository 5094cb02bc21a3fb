// The score pad: tap five dice and then a box, or a box and then one of the values that it can take.

import { keepAwake } from "../wake-lock.js";
import { clearDice, extraFor, onDice } from "./dice.js";
import { boxIn } from "./grid.js";
import { markJumps } from "./jumps.js";
import { drawn, draw, isLastBox, keep, mayRubOut } from "./paper.js";
import { outbox, waiting, write } from "./outbox.js";

export { write }; // for the test that compares this page's sums with the server's

const byId = (id) => document.getElementById(id);
const [picker, values, lastBox] = ["picker", "picker-values", "last-box"].map(byId);
let tapped = null;
let points = null;

function offerValues() {
  const { box, seat, label } = tapped.dataset;
  values.replaceChildren((byId(`values-${box}`) ?? byId("values")).content.cloneNode(true));
  values.querySelector(`[data-points="${tapped.textContent}"]`)?.setAttribute("aria-current", "true");
  values.elements.points?.setAttribute("value", tapped.textContent);
  byId("picker-title").textContent = label;
  byId("rub-out").hidden = !mayRubOut(tapped);
  picker.className = `picker seat-${seat}`;
  picker.showModal();
  values.elements.points?.select();
}

function writeIn({ dataset: { seat, box, label } }, points) {
  write({ move: { move: "write", seat: Number(seat), box, points }, label });
}

// A long game of Bones outgrows the screen.
const showNextRound = () => drawn.querySelector(".rounds [data-box]:empty:enabled")?.scrollIntoView({ block: "nearest" });

function enter() {
  const extra = "pays" in tapped.dataset && extraFor(drawn, tapped.dataset.seat);
  clearDice();
  if (extra) writeIn(boxIn(drawn, tapped.dataset.seat, "extra"), extra);
  writeIn(tapped, points);
  showNextRound();
}

function choose(chosen) {
  points = chosen === null ? null : Number(chosen);
  if (!isLastBox(tapped)) return enter();
  byId("last-box-entry").textContent = `${tapped.dataset.label}: ${points}`;
  lastBox.showModal();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-box], [name=again]");
  if (!button) return;
  event.preventDefault();
  tapped = button;
  if (button.name === "again") {
    write({ again: true });
    scrollTo(0, 0);
  } else if ("pays" in button.dataset) choose(button.dataset.pays);
  else offerValues();
});

// Any button closes a dialog, and so does a tap beside it.
for (const dialog of [picker, lastBox]) {
  dialog.addEventListener("click", (event) => {
    const { target, clientX: x, clientY: y } = event;
    const button = target.closest("button");
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isBeside = target === dialog && (x < left || x > right || y < top || y > bottom);
    if (!(button || isBeside)) return;
    event.preventDefault();
    if (button?.matches("[data-move]:not([data-points])") && !values.reportValidity()) return;
    dialog.close();
    if (button?.dataset.move) choose(button.dataset.points ?? values.elements.points.value);
    else if (button?.id === "rub-out") choose(null);
    else if (button?.id === "finish") enter();
  });
}

function redraw() {
  const wasOver = !byId("finished").hidden;
  draw(waiting());
  markJumps();
  if (!wasOver && !byId("finished").hidden) scrollTo(0, 0);
}

outbox.on("sheet", keep);
outbox.on("change", redraw);
onDice(redraw);
redraw();
showNextRound();
keepAwake();
