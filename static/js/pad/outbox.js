// The boxes written on this device that the server has not answered yet. They wait in the
// browser's storage and go one at a time, each under its own id, so one sent twice counts once.

import { reloadWhen } from "../build.js";
import { request } from "../request.js";
import { Emitter } from "../socket.js";
import { forget, newId, recall, remember } from "../storage.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 2000;

// Fires "change" when what waits has changed, "answer" with the server's pad, and "away".
export class Outbox extends Emitter {
  #form;
  #name;
  #kept = []; // for a browser that refuses its storage
  #isStored = true;
  #sending = false;
  #retry = 0;

  constructor(form) {
    super();
    this.#form = form;
    this.#name = `pad-${form.elements.pad.value}`;
    for (const type of ["online", "pageshow", "storage"]) addEventListener(type, () => this.send());
    document.addEventListener("visibilitychange", () => document.hidden || this.send());
  }

  // Read afresh each time, since another tab may be writing on the same pad.
  get waiting() {
    return this.#isStored ? JSON.parse(recall(this.#name) ?? "[]") : this.#kept;
  }

  add(move, confirmed) {
    this.#keep([...this.waiting, { id: newId(), move, confirmed }]);
    this.emit("change");
    this.send();
  }

  // With nothing waiting, it asks how the pad stands.
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    const [entry] = this.waiting;
    const answer = await this.#ask(entry).catch(() => null);
    this.#sending = false;
    if (!answer) {
      this.emit("away");
      if (this.waiting.length) this.#retry = setTimeout(() => this.send(), RETRY_MS);
      return;
    }
    if (entry) this.#keep(this.waiting.filter(({ id }) => id !== entry.id));
    this.emit("answer", answer);
    if (this.waiting.length) this.send();
  }

  async #ask(entry) {
    const options = entry ? { method: "POST", body: this.#fields(entry) } : {};
    const response = await request(location.pathname, options, PATIENCE_MS);
    if (response.status >= 500 || response.status === 429) return null;
    const answer = response.headers.get("Content-Type") === "application/json" && (await response.json());
    if (String(answer.pad) === this.#form.elements.pad.value) return answer;
    // The pad has been replaced, or a log-in has changed the form's token.
    reloadWhen(() => true);
    return null;
  }

  #fields({ id, move, confirmed }) {
    const fields = new URLSearchParams(new FormData(this.#form));
    fields.set("id", id);
    fields.set("move", JSON.stringify(move));
    if (confirmed) fields.set("confirmed", "yes");
    return fields;
  }

  #keep(entries) {
    this.#kept = entries;
    if (!entries.length) return forget(this.#name);
    const text = JSON.stringify(entries);
    remember(this.#name, text);
    this.#isStored = recall(this.#name) === text;
  }
}
