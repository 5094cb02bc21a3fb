// The page of the dice check. All its sentences are in the page, hidden until they apply.

import { recall } from "../storage.js";
import { audit, isHex32 } from "./audit.js";
import { compare } from "./compare.js";

export { audit }; // to try any record from the console, or from a test

const MOST_BYTES = 10_000_000;

const byId = (id) => document.getElementById(id);
const card = byId("check");
const game = card.dataset;
const sentences = new Map([...card.querySelectorAll("[data-say]")].map((line) => [line, line.textContent]));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// What is being checked: { result, file, differences } once read, or { fault }. Only a file of
// this game has `differences`.
let subject = null;

function say(verdict, lines) {
  const said = { ...lines, [verdict]: {} };
  for (const [line, text] of sentences) {
    const values = said[line.dataset.say];
    line.hidden = !values;
    if (values) line.textContent = text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }
  game.verdict = verdict;
}

function pastedHash() {
  const text = byId("pasted").value.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "").toLowerCase();
  const faulty = text !== "" && !isHex32(text);
  byId("pasted-fault").hidden = !faulty;
  byId("pasted").setAttribute("aria-invalid", faulty);
  return faulty ? "" : text;
}

function judge({ result, file, differences }, pasted) {
  const lines = {};
  let failed = false;
  function note(name, values = {}) {
    lines[name] = values;
  }
  function test(holds, pass, failure, values) {
    note(holds ? pass : failure, values);
    failed ||= !holds;
  }

  const isThisGame = !file || Boolean(differences);
  if (file) note("file", { file });
  if (!isThisGame) ["other-game", "not-checked"].forEach((name) => note(name));
  if (differences) {
    const { move, seat, field, unverified } = differences;
    const differs = move || seat || field !== undefined;
    test(!move, "", "move-differs", { move });
    test(!seat, "", "seat-differs", { seat });
    test(field === undefined, "", "field-differs", { field });
    note(differs ? "shared-seed" : "same-record");
    if (unverified.length) note("names-gone", { names: unverified.join(", ") });
  }

  const differing = result.throws.filter(({ wrong }) => wrong);
  test(!differing.length, "dice-fit", "dice-differ", {
    dice: sum(result.throws.map(({ logged }) => logged.length)),
    wrong: sum(differing.map(({ wrong }) => wrong)),
    move: differing[0]?.move,
  });
  note(differing.length ? "wrong-throws" : "all-throws");

  const isWhole = result.mayBeOver && (!isThisGame || result.moves === Number(game.moves));
  const disorder = result.impossibleMove ? "out-of-order" : "cut-short";
  // Without this game's record beside it, a file can lack a turn's last throw and still be in order.
  const isProvenWhole = !file || "same-record" in lines;
  test(!result.impossibleMove && isWhole, isProvenWhole ? "in-order" : "throws-due", disorder, { move: result.impossibleMove });

  const seen = isThisGame && recall(`seed-hash:${game.address}`);
  const claims = file ? [result.claimedHash] : [result.claimedHash, game.seedHash];
  test(claims.every((hash) => hash === result.hash), "", "record-hash-differs");
  if (seen) test(seen === result.hash, "seen-hash-fits", "seen-hash-differs", { hash: seen });
  if (pasted) test(pasted === result.hash, "pasted-hash-fits", "pasted-hash-differs");
  if (!seen && !pasted) note("no-hash");
  say(failed ? "failed" : seen || pasted ? "passed" : "unwitnessed", lines);
}

function picture(faces, others) {
  const dice = Object.assign(document.createElement("span"), { className: "dice" });
  dice.setAttribute("role", "img");
  dice.setAttribute("aria-label", faces.join(", "));
  faces.forEach((face, i) => {
    const className = `die f${face}${face === others[i] ? "" : " differs"}`;
    dice.append(Object.assign(document.createElement("span"), { className }));
  });
  return dice;
}

// Thousands of dice are slow to draw, so the list waits until it is opened.
function listThrows() {
  const body = byId("throws").querySelector("tbody");
  body.replaceChildren();
  if (!byId("throws").open || !subject?.result) return;
  const differing = subject.result.throws.filter(({ wrong }) => wrong);
  for (const { move, logged, computed } of differing.length ? differing : subject.result.throws) {
    const row = body.insertRow();
    for (const content of [move, picture(logged, computed), picture(computed, logged)]) row.insertCell().append(content);
  }
}

function showEvidence({ seed, hash, throws }) {
  const faces = throws.flatMap(({ computed }) => computed);
  card.querySelectorAll("[data-count]").forEach((count, i) => {
    count.textContent = faces.filter((face) => face === i + 1).length;
  });
  byId("seed").textContent = seed;
  byId("hash").textContent = hash;
  const differing = throws.filter(({ wrong }) => wrong).length;
  byId("throws").open = differing > 0 && differing <= 10;
  listThrows();
}

function showVerdict() {
  const pasted = pastedHash();
  if (subject?.result) judge(subject, pasted);
  else if (subject) say("unchecked", { [subject.fault]: {} });
}

function show(next) {
  subject = next;
  byId("evidence").hidden = !subject.result;
  if (subject.result) showEvidence(subject.result);
  showVerdict();
}

function read(text, file) {
  const result = audit(text);
  if (!result) return { fault: "not-a-record" };
  return result.rolls && !result.throws.length ? { fault: "no-throws" } : { result, file };
}

async function fetchRecord() {
  try {
    const response = await fetch(`${game.address}record.json`);
    if (response.ok) return read(await response.text());
  } catch {
    // Told like any other failure to load.
  }
  return { fault: "unreachable" };
}

// Some editors save as UTF-16, and say so in the first two bytes.
function decode(buffer) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[new Uint8Array(buffer.slice(0, 2)).join()];
  return new TextDecoder(encoding).decode(buffer);
}

async function readFile(file) {
  if (file.size > MOST_BYTES) return { fault: "too-big" };
  const loaded = read(await file.arrayBuffer().then(decode, () => ""), file.name);
  const { result } = loaded;
  if (!result || ![result.hash, result.claimedHash].includes(game.seedHash)) return loaded;
  // Fetched afresh, since a name may have gone while this page was open.
  const own = await fetchRecord();
  return own.result ? { ...loaded, differences: compare(own.result.record, result.record) } : { fault: "unreachable" };
}

let filesChosen = 0;
fetchRecord().then((loaded) => filesChosen || show(loaded));

byId("throws").addEventListener("toggle", listThrows);
byId("pasted").addEventListener("input", () => {
  showVerdict();
  if (pastedHash()) byId("verdict").scrollIntoView({ block: "nearest" });
});
byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const number = ++filesChosen;
  // Or choosing the same file again, after editing it, would be no change.
  target.value = "";
  [subject, byId("evidence").hidden] = [null, true];
  say("working", {});
  const loaded = await readFile(file);
  if (number !== filesChosen) return;
  show(loaded);
  byId("verdict").scrollIntoView({ block: "nearest" });
});
