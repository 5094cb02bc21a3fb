// The build that served this page, and the reload that follows an upgrade.

export const build = document.documentElement.dataset.build || "";

const LOOK_MS = 200;
const AFTER_TOUCH_MS = 700;
// A reload puts a phone's keyboard away, so someone who is writing gets longer.
const AFTER_TYPING_MS = 4000;
const LONGEST_PAUSE_MS = 300000;

let calmAt = 0;
let waiting = false;

const disturb = (milliseconds) => () => (calmAt = Date.now() + milliseconds);
addEventListener("pointerdown", disturb(AFTER_TYPING_MS), true);
for (const type of ["pointerup", "pointercancel", "keydown", "submit"]) {
  addEventListener(type, disturb(AFTER_TOUCH_MS), true);
}
addEventListener("input", disturb(AFTER_TYPING_MS), true);

export async function reloadWhen(isQuiet) {
  if (waiting) return;
  waiting = true;
  const recent = recentReloads();
  // While two builds serve side by side, a reload may bring the same page back.
  if (recent.length) await sleep(Math.min(500 * 2 ** recent.length, LONGEST_PAUSE_MS));
  const mayGo = () => Date.now() >= calmAt && isQuiet();
  while (!(mayGo() && (await siteAnswers()) && mayGo())) await sleep(LOOK_MS);
  try {
    sessionStorage.setItem("reloads", JSON.stringify([...recent, Date.now()]));
  } catch {
    await sleep(AFTER_TYPING_MS); // with nowhere to count them, every reload is slow
    while (!mayGo()) await sleep(LOOK_MS);
  }
  location.reload();
}

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function recentReloads() {
  try {
    return JSON.parse(sessionStorage.getItem("reloads")).filter((at) => Date.now() - at < 2 * LONGEST_PAUSE_MS);
  } catch {
    return [];
  }
}

// An outdated table is better than an error page.
async function siteAnswers() {
  const { ok } = await fetch("/healthz").catch(() => ({ ok: false }));
  if (!ok) await sleep(AFTER_TYPING_MS);
  return ok;
}
