// What every page does: say when it is offline, share links, drop double taps, and install the service worker.

const offline = document.getElementById("offline");
const showConnectivity = () => (offline.hidden = navigator.onLine);
addEventListener("online", showConnectivity);
addEventListener("offline", showConnectivity);
showConnectivity();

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

// A double tap posts once: the answer to its first half can arrive before its second. Only the
// time tells it on iOS, where every tap is numbered 1. A key's click is numbered 0. A choice
// (aria-pressed) is left alone, since the next tap takes it back.
const DOUBLE_TAP_MS = 350;
let lastTap = {};

function dropSecondTap(event) {
  const button = event.target.closest("button:not([aria-pressed])");
  const isSoon = button === lastTap.button && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  lastTap = { button, at: event.timeStamp };
  if (button?.type !== "submit" || button.form?.method !== "post") return;
  if (event.detail > 1 || (event.detail === 1 && isSoon)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

document.addEventListener("click", dropSecondTap, { capture: true });

document.querySelector("[data-submit-on-load]")?.submit();
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
