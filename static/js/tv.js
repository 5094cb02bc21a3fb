// The big screen: it draws what the socket sends, and needs nobody to touch it.

import { reloadWhen } from "./build.js";
import { countFrom } from "./countdown.js";
import { morph, parse } from "./morph.js";
import { Socket } from "./socket.js";
import { keepAwake } from "./wake-lock.js";

// Connecting again, as for a rematch, is not worth a word if it is quicker than this.
const UNNOTICED_MS = 2000;
const TICK_MS = 100;

const connection = document.getElementById("connection");
const invitation = document.getElementById("invitation");
const socket = new Socket(connection.dataset.socket);
const reload = () => reloadWhen(() => true);
let warning = 0;
let ticking = 0;

// The server says how much time is left, so the television's own clock may be wrong.
function runClock() {
  clearInterval(ticking);
  const bar = document.getElementById("time-left");
  if (!bar) return;
  const ends = performance.now() + 1000 * bar.value;
  ticking = setInterval(() => (bar.value = Math.max(ends - performance.now(), 0) / 1000), TICK_MS);
}

socket.on("screen", (message) => {
  morph(document.getElementById("screen"), parse(message.html).firstElementChild);
  runClock();
  if (message.now) countFrom(message.now);
  invitation.hidden = !message.invitation || message.invitation !== invitation.dataset.path;
  // The QR code comes with the page.
  if (message.invitation && invitation.hidden) reload();
});
socket.on("state", (state) => {
  clearTimeout(warning);
  if (state === "connected") connection.textContent = "";
  if (state === "blocked") connection.textContent = connection.dataset.blocked;
  if (state === "lost") warning = setTimeout(() => (connection.textContent = connection.dataset.lost), UNNOTICED_MS);
});
// The page leads back to the form for a code, and says why.
socket.on("stop", ({ text, retry }) => (retry ? (connection.textContent = text) : reload()));
socket.on("outdated", reload);
countFrom(Number(connection.dataset.now));
keepAwake();
