// The way to the server: a socket where others share the game, plain requests otherwise.

import { build } from "../build.js";
import { request } from "../request.js";
import { Emitter, Socket } from "../socket.js";
import { field, revision, table } from "./page.js";

const TIMEOUT_MS = 8000;
const ASKING_MS = 2000;

class Requests extends Emitter {
  state = "connected";

  async send(message) {
    let answers;
    try {
      const options = message.type === "move" ? { method: "POST", body: this.#form(message) } : {};
      const response = await request(table.getAttribute("action"), options, TIMEOUT_MS);
      if (response.status >= 500) throw new Error(response.statusText);
      // Anything but our own answer means that the game, or the log-in, has changed.
      if (!response.headers.get("Content-Type")?.includes("json")) return location.reload();
      answers = await response.json();
      if ((response.headers.get("Yams-Build") ?? build) !== build) this.emit("outdated");
    } catch {
      answers = [{ type: "busy", id: message.id }];
    }
    if (answers.some((answer) => (answer.hash ?? field("table").value) !== field("table").value)) {
      return location.reload();
    }
    for (const answer of answers) {
      if (answer.type === "table" && answer.revision < revision()) continue;
      this.emit(answer.type, answer);
    }
  }

  #form({ id, version, move }) {
    const form = new URLSearchParams({ id, version, move: JSON.stringify(move) });
    for (const name of ["csrfmiddlewaretoken", "table"]) form.set(name, field(name).value);
    return form;
  }
}

// Where sockets are blocked, moves go as requests, and the page asks for those of the others.
class SocketOrRequests extends Socket {
  #requests = new Requests();

  constructor(path) {
    super(path);
    for (const type of ["table", "done", "refused", "busy", "outdated"]) {
      this.#requests.on(type, (answer) => this.emit(type, answer));
    }
    this.#keepAsking();
  }

  send(message) {
    if (this.state !== "blocked") return super.send(message);
    if (message.type === "move" || message.type === "sync") return this.#requests.send(message);
  }

  async #keepAsking() {
    if (this.state === "blocked" && !document.hidden) await this.send({ type: "sync" });
    setTimeout(() => this.#keepAsking(), ASKING_MS);
  }
}

export const link = table.dataset.socket ? new SocketOrRequests(table.dataset.socket) : new Requests();
