// Counts #countdown down to its data-ends, by the server's clock: this device's may be wrong.

const TICK_MS = 200;
const HURRY_SECONDS = 60;
let serverAhead = 0;

function paint() {
  const clock = document.getElementById("countdown");
  if (!clock) return;
  const left = Math.max(Math.ceil((clock.dataset.ends - Date.now() - serverAhead) / 1000), 0);
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("hurry", left <= HURRY_SECONDS);
}

// `now` is the server's, in milliseconds.
export function countFrom(now) {
  serverAhead = now - Date.now();
  paint();
}

setInterval(paint, TICK_MS);
