// Sends one move at a time. Taps on dice queue and merge, other moves wait behind them,
// and a move without an answer is sent again under its id.

import { newId } from "../storage.js";
import { link } from "./link.js";
import { complain, findAll, table, version, whenDrawn, withdrawComplaint } from "./page.js";

const RESEND_MS = 4000;
const BUSY_MS = 1000;
// Once one of these is on its way, the dice on screen are no longer the dice in play.
const CHANGES_DICE = ["roll", "pass", "bank", "step"];

let queue = []; // the first is on its way
let timer = 0;

export const isIdle = () => queue.length === 0;

// The moves whose effect the table does not show yet.
const unseen = () => queue.filter((sent) => sent.version >= version());

export function play(move) {
  if (link.state === "stopped" || unseen().some((sent) => CHANGES_DICE.includes(sent.move.move))) return;
  const last = queue.at(-1);
  if (queue.length > 1 && last.move.move === move.move) last.move = move;
  else queue.push({ type: "move", id: newId(), version: version() + unseen().length, move });
  showPending();
  if (!last) send();
}

export function toggleDie(slot) {
  const kept = findAll('[data-slot][aria-pressed="true"]').map((die) => Number(die.dataset.slot));
  const slots = kept.includes(slot) ? kept.filter((other) => other !== slot) : [...kept, slot];
  play({ move: "keep", slots: slots.sort() });
}

function send() {
  clearTimeout(timer);
  table.toggleAttribute("data-pending", !isIdle());
  if (isIdle()) return table.dispatchEvent(new Event("table:idle"));
  link.send(queue[0]);
  timer = setTimeout(send, RESEND_MS);
}

// Shows the dice as the queue will leave them, ahead of the server's answer.
function showPending() {
  const keep = unseen().findLast((sent) => sent.move.move === "keep");
  for (const die of keep ? findAll("[data-slot]:enabled") : []) {
    die.setAttribute("aria-pressed", keep.move.slots.includes(Number(die.dataset.slot)));
  }
}

function whenAnswered(type, listener) {
  link.on(type, (answer) => answer.id && answer.id === queue[0]?.id && listener(answer));
}

whenAnswered("done", () => {
  queue.shift();
  withdrawComplaint(table.dataset.unsavedText);
  send();
});
whenAnswered("refused", ({ text }) => {
  queue = [];
  complain(text);
  link.send({ type: "sync" });
  send();
});
whenAnswered("busy", () => {
  complain(table.dataset.unsavedText, { lasting: true });
  clearTimeout(timer);
  timer = setTimeout(send, BUSY_MS);
});
link.on("state", (state) => {
  if (state === "stopped") queue = [];
  send();
});
whenDrawn(showPending);
