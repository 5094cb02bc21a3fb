// A request that gives up after a time, its body included. AbortSignal.timeout needs iOS 16.

import { build } from "./build.js";

export function request(url, options, milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  const headers = { Accept: "application/json", "Yams-Build": build, ...options.headers };
  return fetch(url, { ...options, headers, signal: controller.signal });
}
