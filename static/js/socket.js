// A websocket that connects again by itself. It fires "state" and one event for each message type.

const STOPPED = 4000;
// The server beats every 3 seconds, so a longer silence is a connection that died unnoticed.
const SILENCE_MS = 10000;
const opened = Date.now();

export class Emitter extends EventTarget {
  on(type, listener) {
    this.addEventListener(type, (event) => listener(event.detail));
  }

  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export class Socket extends Emitter {
  state = "connecting";
  #socket = null;
  #failures = 0;
  #timer = 0;

  constructor(path) {
    super();
    const url = new URL(path, location.href.replace(/^http/, "ws"));
    url.search = new URLSearchParams({ language: document.documentElement.lang, opened });
    this.url = url.href;
    this.#connect();
    addEventListener("offline", () => this.#lose());
    addEventListener("online", () => this.#hurry());
    document.addEventListener("visibilitychange", () => this.#hurry());
    addEventListener("pagehide", () => this.#lose());
    addEventListener("pageshow", () => this.#hurry());
  }

  send(message) {
    if (this.state === "connected") this.#socket.send(JSON.stringify(message));
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.url));
    this.#after(SILENCE_MS, () => this.#lose());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#failures = 0;
      this.#after(SILENCE_MS, () => this.#lose());
      this.emit(message.type, message);
      if (message.type === "stop") this.#end();
      else this.#become("connected");
    };
    socket.onclose = ({ code }) => (code === STOPPED ? this.#end() : this.#lose());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #end() {
    this.#drop();
    this.#become("stopped");
  }

  #lose() {
    if (this.state === "stopped") return;
    this.#drop();
    this.#become("lost");
    // Spread out, so that a restarted server does not get every page at once.
    const pause = Math.min(400 * 2 ** this.#failures++, 4000) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#connect());
  }

  #hurry() {
    if (this.state === "lost" && !this.#socket) this.#connect();
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.emit("state", state);
  }
}
