// A picture of the result, painted from what the ending shows, to share or else to save.

import { find, findAll } from "./page.js";

const WIDTH = 1080;
const MARGIN = 60;
const INSET = 110;
const ROW = 84;
const CHART = 260;
// For each face, its pips on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const button = find("#picture");
const colour = (name, element = button) => getComputedStyle(element).getPropertyValue(`--${name}`);

function box(pen, [x, y, width, height], radius, fill) {
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
  pen.fillStyle = fill;
  pen.fill();
}

const disc = (pen, x, y, radius, fill) => box(pen, [x - radius, y - radius, 2 * radius, 2 * radius], radius, fill);

// Text that is too long is set smaller.
function write(pen, text, x, y, { size, fill, align = "center", room = WIDTH - 2 * MARGIN }) {
  const font = (pixels) => `800 ${pixels}px ${getComputedStyle(button).fontFamily}`;
  pen.font = font(size);
  pen.font = font(Math.min(size, (size * room) / pen.measureText(text).width));
  Object.assign(pen, { fillStyle: fill, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y);
}

function paintDice(pen, faces, y) {
  faces.forEach((face, index) => {
    pen.save();
    pen.translate(WIDTH / 2 + (index - (faces.length - 1) / 2) * 150, y);
    pen.rotate(index % 2 ? 0.1 : -0.12);
    box(pen, [-58, -50, 116, 116], 26, colour("scrim"));
    box(pen, [-58, -58, 116, 116], 26, colour("die"));
    for (const pip of PIPS[face]) disc(pen, ((pip % 3) - 1) * 30, (Math.floor(pip / 3) - 1) * 30, 11, colour("pip"));
    pen.restore();
  });
}

function paintPlace(pen, place, y) {
  const [rank, name, total] = [".avatar", "bdi", "b"].map((part) => place.querySelector(part).textContent);
  if (place.matches(".won")) box(pen, [INSET - 14, y - 38, WIDTH - 2 * INSET + 28, 76], 38, colour("seat-soft", place));
  disc(pen, INSET + 24, y, 30, colour("seat", place));
  write(pen, rank, INSET + 24, y + 2, { size: 36, fill: colour("on-seat", place) });
  write(pen, name, INSET + 76, y + 2, { size: 46, fill: colour("text"), align: "left", room: 600 });
  write(pen, total, WIDTH - INSET - 14, y + 2, { size: 50, fill: colour("text"), align: "right" });
}

function paintLine(pen, line, top) {
  pen.beginPath();
  for (const pair of line.getAttribute("points").split(" ")) {
    const [x, y] = pair.split(",");
    pen.lineTo(INSET + (x * (WIDTH - 2 * INSET)) / 100, top + (y * (CHART - 40)) / 100);
  }
  Object.assign(pen, { strokeStyle: colour("series", line), lineWidth: 6, lineJoin: "round", lineCap: "round" });
  pen.stroke();
}

function paint() {
  const places = findAll(".ranking li");
  const lines = findAll("#story polyline");
  const best = findAll("#story .die").map((die) => Number(/f(\d)/.exec(die.className)[1]));
  const card = places.length * ROW + (lines.length ? CHART : 0);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: card + 640 });
  const pen = canvas.getContext("2d");
  const day = new Date(button.dataset.ended ?? Date.now()).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });

  box(pen, [0, 0, WIDTH, canvas.height], 0, colour("felt"));
  write(pen, button.dataset.title, WIDTH / 2, 84, { size: 56, fill: colour("on-felt") });
  paintDice(pen, best.length ? best : [...button.dataset.emblem], 220);
  write(pen, find("#result").dataset.caption, WIDTH / 2, 376, { size: 88, fill: colour("gold") });
  if (card) box(pen, [MARGIN, 460, WIDTH - 2 * MARGIN, card + 60], 40, colour("surface"));
  places.forEach((place, index) => paintPlace(pen, place, 490 + ROW * (index + 0.5)));
  for (const line of lines) paintLine(pen, line, 510 + places.length * ROW);
  write(pen, day, WIDTH / 2, canvas.height - 60, { size: 36, fill: colour("on-felt") });
  return canvas;
}

// All in one go: a phone opens its share sheet only straight from the tap.
function asFile(canvas) {
  const text = atob(canvas.toDataURL("image/png").split(",")[1]);
  return new File([Uint8Array.from(text, (byte) => byte.charCodeAt(0))], button.dataset.file, { type: "image/png" });
}

function save(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
}

const canShare = navigator.canShare?.({ files: [new File([""], "a.png", { type: "image/png" })] });
if (canShare) button.lastElementChild.textContent = button.dataset.shareText;
button.disabled = false;
button.addEventListener("click", () => {
  const file = asFile(paint());
  if (!canShare) return save(file);
  navigator.share?.({ files: [file] }).catch((error) => error.name === "AbortError" || save(file));
});
