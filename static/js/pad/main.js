// The score pad: tap a box, then one of the values that it can take.

import { keepAwake } from "../wake-lock.js";
import { markJumps } from "./jumps.js";
import { Outbox } from "./outbox.js";
import { draw, isLastBox, keep, mayRubOut, paper } from "./sheet.js";

const byId = (id) => document.getElementById(id);
const [picker, lastBox, problem, unsent] = ["picker", "last-box", "problem", "unsent"].map(byId);
const outbox = new Outbox(byId("actions"));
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
  problem.hidden = true;
  picker.showModal();
}

function write(confirmed = false) {
  outbox.add({ move: "write", seat: Number(tapped.dataset.seat), box: tapped.dataset.box, points }, confirmed);
}

function choose(button) {
  points = button.id === "rub-out" ? null : Number(button.dataset.points);
  if (!isLastBox(tapped)) return write();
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
  dialog.addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
    const button = target.closest("button");
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isBeside = target === dialog && (x < left || x > right || y < top || y > bottom);
    if (detail > 1 || !(button || isBeside)) return; // the second half of a double tap means nothing
    dialog.close();
    if (button?.matches("[data-points], #rub-out")) choose(button);
    else if (button?.id === "finish") write(true);
  });
}

function redraw() {
  draw(outbox.waiting);
  markJumps();
  paper.classList.toggle("behind", !unsent.hidden);
}

outbox.on("change", redraw);
outbox.on("away", () => {
  unsent.hidden = !outbox.waiting.length;
  redraw();
});
outbox.on("answer", (answer) => {
  if (answer.over && !outbox.waiting.length) return location.replace(location.pathname);
  if (answer.problem) Object.assign(problem, { textContent: answer.problem, hidden: false });
  unsent.hidden = true;
  keep(answer.html);
  redraw();
});

redraw();
if (outbox.waiting.length) outbox.send();
keepAwake();
