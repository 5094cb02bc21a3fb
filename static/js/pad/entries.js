// What was tapped on this device and is on no pad yet: the entries that wait, pad by pad, and those
// that the server refused. All is read afresh each time, since another tab may be writing too.

import { forget, recall, remember, rememberedNames } from "../storage.js";

const REFUSED = "pad-refused";
const unstored = new Map(); // for a browser that refuses its storage

const read = (name) => unstored.get(name) ?? JSON.parse(recall(name) ?? "[]");

function keep(name, entries) {
  unstored.delete(name);
  if (!entries.length) return forget(name);
  const text = JSON.stringify(entries);
  remember(name, text);
  if (recall(name) !== text) unstored.set(name, entries);
}

export const waitingFor = (pad) => read(`pad-${pad}`);
export const refused = () => read(REFUSED);
export const forgetRefused = () => keep(REFUSED, []);
export const wouldOutlastThePage = () => !unstored.size;

export function allWaiting() {
  const names = new Set([...rememberedNames(), ...unstored.keys()]);
  const pads = [...names].map((name) => /^pad-(\d+)$/.exec(name)?.[1]).filter(Boolean);
  return pads.flatMap((pad) => waitingFor(pad).map((entry) => ({ ...entry, pad })));
}

const isSameBox = (one, other) => one.seat === other.seat && one.box === other.box;

// The last box ends the game for good, so whatever is tapped while it waits goes ahead of it.
export function add(pad, entry) {
  const entries = waitingFor(pad);
  const last = entries.at(-1)?.confirmed && entries.pop();
  const stillEnds = entry.move.points !== null;
  if (!last) entries.push(entry);
  else if (isSameBox(entry.move, last.move)) entries.push({ ...entry, confirmed: stillEnds });
  else entries.push(entry, { ...last, confirmed: stillEnds });
  keep(`pad-${pad}`, entries);
}

export function settle({ pad, ...entry }, problem) {
  const entries = waitingFor(pad);
  const rest = entries.filter(({ id }) => id !== entry.id);
  if (problem && rest.length < entries.length) keep(REFUSED, [...refused(), { ...entry, problem }]);
  keep(`pad-${pad}`, rest);
}
