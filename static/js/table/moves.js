// Sends one move at a time, and again under its id until it is answered. Taps wait their turn,
// and each becomes a move only then, if the table as it then stands has that control enabled.

import { newId } from "../storage.js";
import { keptAfter, showAhead, showTruth } from "./ahead.js";
import { link } from "./link.js";
import { complain, find, table, version, withdrawComplaint } from "./page.js";
import { carryOver, holdReloadWhile } from "./upgrade.js";

const RESEND_MS = 4000;
const BUSY_MS = 1000;

let sent = null; // its `message`, the `tap` behind it, and whether it is `done`
let taps = []; // each has a `selector`, and a die's `slot` or the `move` that its control offered
let timer = 0;

export const isIdle = () => sent === null;

// All at once, a move names its seat, and the version also counts the other seats' moves.
const seatOfSent = () => sent.message.move.seat;
const movedAt = (seat) => (seat === undefined ? version() : Number(find("#moved").dataset.versions.split(" ")[seat]));
const isShown = () => movedAt(seatOfSent()) > sent.message.version;

// Whatever the server's table does not show yet.
const unseen = () => (sent && !isShown() ? [{ ...sent.tap, slot: undefined, move: sent.message.move }, ...taps] : taps);

// Whether a roll is on its way, or waits only behind kept dice and the pencil.
export const isRollNext = () => unseen().find(({ kind }) => kind !== "keep" && kind !== "choose")?.kind === "roll";

function selectorOf({ id, dataset: { slot, box, move } }) {
  if (slot) return `[data-slot="${slot}"]`;
  if (box) return `[data-box="${box}"]`;
  return id ? `#${id}` : `[data-move="${move}"]:not([id])`;
}

export function press(control) {
  const tap = { selector: selectorOf(control), kind: control.dataset.move };
  if (control.dataset.slot) tap.slot = Number(control.dataset.slot);
  else if (control.value) tap.move = JSON.parse(control.value);

  // Kept dice leave no doubt about what is enabled next. Any other move may enable this control.
  if (control.disabled && unseen().every(({ kind }) => kind === "keep")) return;
  // Pressing Roll again because nothing has come yet must not spend a second roll unseen.
  if (tap.slot === undefined && tap.selector === unseen().at(-1)?.selector) return;
  if (link.state === "stopped") return;
  if (tap.kind === "choose" && taps.at(-1)?.kind === "choose") taps.pop();
  taps.push(tap);
  if (isIdle()) sendNext(version());
  else showAhead(unseen());
  control.dispatchEvent(new Event("table:pressed", { bubbles: true }));
}

// For a move that no control makes.
export function play(move) {
  if (isIdle() && link.state !== "stopped") start({ kind: move.move }, move, version());
}

function sendNext(seenVersion) {
  sent = null;
  showTruth();
  while (taps.length) {
    const tap = taps.shift();
    const control = find(`${tap.selector}:enabled`);
    const move = control && moveOf(control, tap);
    if (move) return start(tap, move, seenVersion);
  }
  clearTimeout(timer);
  delete table.dataset.pending;
  table.dispatchEvent(new Event("table:idle"));
}

function moveOf(control, tap) {
  if (tap.slot !== undefined) {
    const dice = [tap];
    while (taps[0]?.slot !== undefined) dice.push(taps.shift());
    return { move: "keep", seat: JSON.parse(control.value).seat, slots: keptAfter(dice.filter(({ selector }) => find(`${selector}:enabled`))) };
  }
  if (control.name !== "move") {
    // It has turned into a question, which the taps behind it knew nothing of.
    taps = [];
    control.click();
    return null;
  }
  const move = JSON.parse(control.value);
  // The control may have gained a field: Confirm names the next seat only once a box is chosen.
  const isSame = ([field, value]) => JSON.stringify(move[field]) === JSON.stringify(value);
  return Object.entries(tap.move ?? {}).every(isSame) ? move : null;
}

function start(tap, move, seenVersion) {
  sent = { tap, message: { type: "move", id: newId(), version: seenVersion, move } };
  begin();
}

function begin() {
  table.dataset.pending = sent.message.move.move;
  showAhead(unseen());
  table.dispatchEvent(new Event("table:sent"));
  send();
}

function send() {
  clearTimeout(timer);
  if (isIdle()) return;
  link.send(sent.done ? { type: "sync" } : sent.message);
  timer = setTimeout(send, RESEND_MS);
}

function giveUp() {
  taps = [];
  sendNext();
}

// The next move names the version that this one made, so it is refused if another came between.
function goOn() {
  if (sent?.done && sent.tap.kind === "step") sendNext(version());
  else if (sent?.done && isShown()) sendNext(seatOfSent() === undefined ? sent.message.version + 1 : version());
  else showAhead(unseen());
}

function whenAnswered(type, listener) {
  link.on(type, (answer) => answer.id && answer.id === sent?.message.id && listener(answer));
}

whenAnswered("done", () => {
  withdrawComplaint(table.dataset.unsavedText);
  sent.done = true;
  goOn();
  if (sent?.done) send();
});
whenAnswered("refused", ({ text }) => {
  giveUp();
  complain(text);
  link.send({ type: "sync" });
});
whenAnswered("busy", () => {
  complain(table.dataset.unsavedText, { lasting: true });
  clearTimeout(timer);
  timer = setTimeout(send, BUSY_MS);
});
// Before anything else disables the controls for good.
link.on("stop", giveUp);
link.on("state", (state) => (state === "stopped" ? giveUp() : send()));
table.addEventListener("table:drawing", showTruth);
table.addEventListener("table:drawn", goOn);

holdReloadWhile(() => !isIdle());
const carried = carryOver("taps", () => sent && { sent, taps });
if (carried) {
  ({ sent, taps } = carried);
  begin();
}
