// What every page does: say when it is offline, share links, drop double taps, and install the service worker.

import "./first.js";

// On plain http there is neither a share sheet nor a clipboard API.
function copyTheOldWay(text) {
  const box = document.body.appendChild(document.createElement("textarea"));
  box.className = "visually-hidden";
  box.value = text;
  box.select();
  document.execCommand("copy");
  box.remove();
}

async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copyTheOldWay(text);
    button.focus();
  }
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const { share, copy: text } = button.dataset;
  // The promise is rejected when the user just closes the sheet.
  if (share && navigator.share) navigator.share({ url: share }).catch(() => {});
  else copy(button, share ?? text);
});

// A double tap posts once: the answer to its first half can arrive before its second. Nor does its
// second half fall on a dialog that the first has opened, or on what lay beneath one. Only the time
// tells it on iOS, where every tap is numbered 1. A key's click is numbered 0. A choice
// (aria-pressed) is left alone, since the next tap takes it back, and so is a button made for tapping
// again and again (data-repeats).
const DOUBLE_TAP_MS = 350;
const FINGER_PX = 32;
let lastTap = {};
let byFinger = false;

function dropSecondTap(event) {
  const button = event.target.closest("button:not([aria-pressed], [data-repeats])");
  const tap = { button, dialog: document.querySelector("dialog[open]"), at: event.timeStamp, x: event.clientX, y: event.clientY };
  const isSoon = event.detail === 1 && tap.at - lastTap.at < DOUBLE_TAP_MS;
  const isNear = byFinger && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < FINGER_PX;
  const posts = button?.type === "submit" && button.form?.method === "post";
  const postsAgain = posts && (event.detail > 1 || (isSoon && button === lastTap.button));
  const fallsThrough = tap.dialog !== lastTap.dialog && (event.detail > 1 || (isSoon && isNear));
  lastTap = tap;
  if (postsAgain || fallsThrough) {
    event.preventDefault();
    event.stopPropagation();
  }
}

document.addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType !== "mouse"), { capture: true });
document.addEventListener("click", dropSecondTap, { capture: true });

for (const type of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(type, () => document.querySelector(".messages")?.classList.add("read"), { once: true, passive: true });
}

// This script runs in the head, before there is a body.
document.addEventListener("DOMContentLoaded", () => {
  const showConnectivity = () => (document.getElementById("offline").hidden = navigator.onLine);
  addEventListener("online", showConnectivity);
  addEventListener("offline", showConnectivity);
  showConnectivity();
  document.querySelector("[data-submit-on-load]")?.submit();
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
});
