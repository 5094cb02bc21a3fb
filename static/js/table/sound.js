// Sounds, made on the spot. An iPhone lets them start only from a tap, and stops them whenever
// the page is hidden, so every tap starts them again.

import { isOn } from "./settings.js";

const STARTING_MS = 1000;
let audio = null;
let startedAt = 0;

function start() {
  if (!isOn("sound") || audio?.state === "running") return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  startedAt = performance.now();
}

for (const type of ["click", "touchend", "keydown"]) document.addEventListener(type, start);

// `fall` is the share of its pitch at which the tone ends.
function tone(frequency, after, length, { type = "triangle", fall = 1, loudness = 0.15 } = {}) {
  if (!isOn("sound") || !audio) return;
  // Tones given to a stopped clock would all sound together at the next tap.
  if (audio.state !== "running" && performance.now() - startedAt > STARTING_MS) return;
  const begin = audio.currentTime + after;
  const source = new OscillatorNode(audio, { type });
  const volume = new GainNode(audio);
  source.frequency.setValueAtTime(frequency, begin);
  source.frequency.exponentialRampToValueAtTime(frequency * fall, begin + length);
  volume.gain.setValueAtTime(loudness, begin);
  volume.gain.exponentialRampToValueAtTime(0.001, begin + length);
  source.connect(volume).connect(audio.destination);
  source.start(begin);
  source.stop(begin + length);
}

export function knock(after, loudness) {
  tone(700 + Math.random() * 500, after, 0.045, { fall: 0.3, loudness });
}

export function tune(...pitches) {
  pitches.forEach((pitch, index) => tone(pitch, index * 0.11, 0.35));
}
