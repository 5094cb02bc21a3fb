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

export const add = (pad, entry) => keep(`pad-${pad}`, [...waitingFor(pad), entry]);

// What was tapped after "Play again" belongs to the pad that it has started.
export function settle({ pad, ...entry }, { problem, pad: answered }) {
  const entries = waitingFor(pad);
  const rest = entries.filter(({ id }) => id !== entry.id);
  if (rest.length === entries.length) return;
  if (problem && entry.move) keep(REFUSED, [...refused(), { ...entry, problem }]);
  const next = (entry.again && answered) || pad;
  keep(`pad-${pad}`, []);
  keep(`pad-${next}`, [...waitingFor(next), ...rest]);
}
