// The browser's storage, which it may refuse: then nothing is remembered, and all else works.
// "sessionStorage" as the `area` keeps a value for one tab only.

function using(area, action) {
  try {
    return action(window[area]);
  } catch {
    return null;
  }
}

export const recall = (name, area = "localStorage") => using(area, (storage) => storage.getItem(name));

export const remember = (name, value, area = "localStorage") => using(area, (storage) => storage.setItem(name, value));

export const forget = (name, area = "localStorage") => using(area, (storage) => storage.removeItem(name));

export const rememberedNames = () => using("localStorage", Object.keys) ?? [];

// crypto.randomUUID is missing on plain http, as on a home network.
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
