// Lines on their way. Each shows as waiting, outlasts a reload, and is sent under one id until
// the server has it.

import { forget, newId, recall, remember } from "../storage.js";
import { link } from "../table/link.js";
import { complain, find, table } from "../table/page.js";
import { log, scrollToEnd } from "./log.js";

const RESEND_MS = 3000;
const NAME = `chat-outbox:${table.dataset.seedHash}:${log.dataset.seat}`;

function stored() {
  try {
    return JSON.parse(recall(NAME)) ?? [];
  } catch {
    return [];
  }
}

const waiting = [];
let timer = 0;

export const isEmpty = () => waiting.length === 0;

// Another tab may have lines of its own there.
function store(added, removed) {
  const lines = [...stored().filter(({ id }) => !removed.some((line) => line.id === id)), ...added];
  if (lines.length) remember(NAME, JSON.stringify(lines));
  else forget(NAME);
}

function show(line) {
  const bubble = find("#chat-waiting").content.firstElementChild.cloneNode(true);
  bubble.querySelector("bdi").textContent = line.text;
  waiting.push({ ...line, bubble: log.appendChild(bubble) });
  scrollToEnd();
}

function take(count) {
  const lines = waiting.splice(0, count);
  for (const { bubble } of lines) bubble.remove();
  store([], lines);
  return lines;
}

function send() {
  clearTimeout(timer);
  if (isEmpty()) return;
  link.send({ type: "chat", id: waiting[0].id, text: waiting[0].text });
  timer = setTimeout(send, RESEND_MS);
}

export function post(text) {
  const line = { id: newId(), text };
  store([line], []);
  show(line);
  if (waiting.length === 1) send();
}

// The listener gets the texts of the refused line and of those behind it.
export function whenRefused(listener) {
  link.on("refused", ({ id, text }) => {
    if (!id || id !== waiting[0]?.id) return;
    listener(take(Infinity).map((line) => line.text));
    complain(text);
  });
}

link.on("done", ({ id }) => {
  if (id !== waiting[0]?.id) return;
  take(1);
  send();
});
link.on("state", send);
stored().forEach(show);
send();
