// Tumbling dice, sound and confetti. They only decorate: the table is already true beneath them.

import { find, findAll, table } from "./page.js";
import { isOn } from "./settings.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const between = (low, high) => low + Math.random() * (high - low);
let audio = null;

function tones(pitches, gap, length, type) {
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * gap;
    const tone = new OscillatorNode(audio, { frequency, type });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  });
}

function tumble() {
  const dice = findAll(".thrown");
  tones(dice.map(() => between(180, 420)), 0.05, 0.05, "square");
  if (calm.matches) return;
  for (const die of dice) {
    const spin = between(200, 380) * (Math.random() < 0.5 ? -1 : 1);
    const frames = [
      { transform: `translateY(-18px) rotate(${spin}deg) scale(.6)` },
      { transform: `translateY(2px) rotate(${spin / -25}deg)`, offset: 0.75 },
      { transform: "none" },
    ];
    die.animate(frames, { duration: between(300, 450), easing: "ease-out" });
  }
}

function celebrate() {
  tones([523, 659, 784, 1047], 0.11, 0.35, "triangle");
  if (calm.matches) return;
  for (let count = 0; count < 45; count++) {
    const piece = document.body.appendChild(document.createElement("div"));
    const across = between(-42, 42);
    piece.className = "confetti";
    const frames = [
      { transform: "none" },
      { transform: `translate(${across * 0.7}vw, ${between(-40, -10)}vh) rotate(360deg)`, opacity: 1 },
      { transform: `translate(${across}vw, ${between(10, 40)}vh) rotate(900deg)`, opacity: 0 },
    ];
    piece.animate(frames, { duration: between(1100, 1800), easing: "ease-out" }).onfinish = () => piece.remove();
  }
}

// Runs an effect when something on the table takes a new value, but not for what a page loads with.
function onNew(read, effect) {
  let last = read();
  table.addEventListener("table:drawn", () => {
    const now = read();
    if (now && now !== last) effect();
    last = now;
  });
}

onNew(() => find("[data-throw]")?.dataset.throw, tumble);
onNew(() => findAll("[data-celebrate]").map((part) => part.dataset.celebrate).join(), celebrate);
onNew(() => Boolean(find("[data-your-turn]")), () => tones([660, 880], 0.12, 0.25, "sine"));
onNew(() => Boolean(find("#result:not([hidden])")), () => scrollTo({ top: 0 }));
onNew(
  () => find('[data-box][aria-pressed="true"]:enabled')?.dataset.box,
  () => find('[data-box][aria-pressed="true"]').scrollIntoView({ block: "nearest" }),
);
