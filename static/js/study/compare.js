// A file against the site's record of the same game.
//
// Two true copies can differ in names alone: an account may have been deleted since the download,
// and a player who gave no name is "You" in the language of each download.

import { DEFAULT_NAMES, ERASED_NAME } from "/games/record-facts.js";

// The data download numbers its games. Seats and moves are compared one by one.
const COMPARED_APART = ["id", "seats", "moves"];

const isObject = (value) => typeof value === "object" && value !== null;
const keysOf = (one, other) => [...new Set([...Object.keys(one), ...Object.keys(other)])];

// It goes no deeper than `own` does, however deep the file is.
function same(own, theirs) {
  if (!isObject(own) || !isObject(theirs)) return own === theirs;
  return Array.isArray(own) === Array.isArray(theirs) && keysOf(own, theirs).every((key) => same(own[key], theirs[key]));
}

function sameSeat(own, theirs) {
  const bothUnnamed = DEFAULT_NAMES.includes(own?.name) && DEFAULT_NAMES.includes(theirs?.name);
  const renamed = bothUnnamed || (own?.name === ERASED_NAME && typeof theirs?.name === "string");
  return same(own, renamed ? { ...theirs, name: own.name } : theirs);
}

// From 1, or 0 if there is none. Where one list ends early, the first item that it lacks.
function firstDifference(own, theirs, alike) {
  const length = Math.max(own.length, theirs.length);
  return Array.from({ length }).findIndex((_, index) => !alike(own[index], theirs[index])) + 1;
}

const inSmallLetters = (value) => (typeof value === "string" ? value.toLowerCase() : value);
const heading = (record) => ({ ...record, seed: inSmallLetters(record.seed), seed_hash: inSmallLetters(record.seed_hash) });

// `unverified` are the file's names for the seats whose names the site no longer has.
export function compare(own, file) {
  const unverified = own.seats.flatMap(({ name }, seat) => {
    const earlier = file.seats[seat]?.name;
    return name === ERASED_NAME && typeof earlier === "string" && earlier !== name ? [earlier] : [];
  });
  const sameMove = (mine, theirs) => same(mine, mine?.by === null && unverified.includes(theirs?.by) ? { ...theirs, by: null } : theirs);
  const [mine, theirs] = [heading(own), heading(file)];
  return {
    field: keysOf(mine, theirs).find((key) => !COMPARED_APART.includes(key) && !same(mine[key], theirs[key])),
    seat: firstDifference(own.seats, file.seats, sameSeat),
    move: firstDifference(own.moves, file.moves, sameMove),
    unverified,
  };
}
