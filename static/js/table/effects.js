// Short moments. They only decorate: the table is already true beneath them, and takes every tap.

import { interject } from "./interject.js";
import { calm, find, findAll, isAwaited, isOver, onNew } from "./page.js";
import { tune } from "./sound.js";

const MOMENT_MS = 2000;
const FANFARE = [523, 659, 784, 1047];
const MOMENTS = {
  "five-alike": { pitches: FANFARE, confetti: 45 },
  bonus: { pitches: [587, 740, 880], confetti: 18 },
  lead: { pitches: [440, 587], confetti: 0 },
};

const between = (low, high) => low + Math.random() * (high - low);

function throwConfetti(pieces) {
  for (let count = 0; count < pieces && !calm.matches; count++) {
    const piece = document.body.appendChild(document.createElement("div"));
    const across = between(-42, 42);
    piece.className = `confetti seat-${count % 6}`;
    const frames = [
      { transform: "none" },
      { transform: `translate(${across * 0.7}vw, ${between(-40, -10)}vh) rotate(360deg)`, opacity: 1 },
      { transform: `translate(${across}vw, ${between(10, 40)}vh) rotate(900deg)`, opacity: 0 },
    ];
    piece.animate(frames, { duration: between(1100, 1800), easing: "ease-out" }).onfinish = () => piece.remove();
  }
}

function showMoment() {
  const { dataset, textContent } = find("#moment");
  if (isOver() || document.hidden) return;
  document.querySelector(".moment")?.remove();
  const banner = document.createElement("div");
  banner.className = `moment seat-${dataset.seat}`;
  banner.setAttribute("aria-hidden", true);
  banner.textContent = textContent;
  interject(banner);
  setTimeout(() => banner.remove(), MOMENT_MS);
  const { pitches, confetti } = MOMENTS[dataset.moment] ?? MOMENTS.lead;
  tune(...pitches);
  throwConfetti(confetti);
}

function swell(element) {
  if (!calm.matches) element.animate({ transform: ["none", "scale(1.35)", "none"] }, { duration: 380, easing: "ease-out" });
}

onNew(() => find("#moment")?.dataset.key, showMoment);
onNew(
  () => Boolean(find("#result[data-celebrate]")),
  () => {
    tune(...FANFARE);
    throwConfetti(60);
  },
);
onNew(isAwaited, () => tune(660, 880));
onNew(isOver, () => scrollTo({ top: 0 }));
onNew(
  () => find('[data-box][aria-pressed="true"]:enabled')?.dataset.box,
  () => find('[data-box][aria-pressed="true"]').scrollIntoView({ block: "nearest" }),
);
for (const { dataset } of findAll("[data-total]")) {
  const total = () => find(`#player-${dataset.total} [data-total]`);
  onNew(() => total()?.textContent, () => swell(total()));
}
