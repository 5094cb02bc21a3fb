// Warns a daily left open over midnight UTC, offers the next one, and shows how it ended once the day has closed.

const MINUTE = 60000;
const warning = document.getElementById("midnight");
// The server gives spans of time, since a device's clock may be wrong. Timers stop while a phone
// sleeps, so what is left is read from the clock each time.
const midnight = Date.now() + 1000 * Number(warning.dataset.midnightIn);
const closing = Date.now() + 1000 * Number(warning.dataset.closesIn);
let timer = 0;

function look() {
  clearTimeout(timer);
  const now = Date.now();
  const isOver = Boolean(document.querySelector("#result:not([hidden])"));
  warning.hidden = isOver || now < midnight;
  document.getElementById("next-daily").hidden = now < midnight;
  document.getElementById("next-daily-later").hidden = now >= midnight;
  if (isOver && now >= midnight) return;
  if (now >= closing) return location.assign(location.pathname);
  const minutes = String(Math.ceil((closing - now) / MINUTE));
  const shown = warning.querySelector("[data-minutes]");
  if (shown.textContent !== minutes) shown.textContent = minutes;
  timer = setTimeout(look, (closing - now) % MINUTE || MINUTE);
}

look();
document.addEventListener("visibilitychange", look);
document.getElementById("table").addEventListener("table:drawn", look);
