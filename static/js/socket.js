// A websocket that connects again by itself. It fires one event for each message type, "state"
// (connecting, waiting, connected, lost, blocked or stopped), and "outdated" if the server has another
// build. It is blocked when the server answers plain requests but no socket has ever got through.

import { build } from "./build.js";

const STOPPED = 4000;
// The server beats at least every 6 seconds, so a longer silence is a connection that died unnoticed.
const SILENCE_MS = 10000;
const LONGEST_PAUSE_MS = 5000;
const opened = Date.now();

export class Emitter extends EventTarget {
  on(type, listener) {
    this.addEventListener(type, (event) => listener(event.detail));
  }

  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

// A television's browser has no private fields. Pages use only `state`, `send` and the events.
export class Socket extends Emitter {
  constructor(path) {
    super();
    Object.assign(this, { state: "connecting", socket: null, failures: 0, timer: 0 });
    Object.assign(this, { ended: false, hasOpened: false, serverAnswers: false });
    const url = new URL(path, location.href.replace(/^http/, "ws"));
    url.search = new URLSearchParams({ language: document.documentElement.lang, opened, build });
    this.url = url.href;
    this.connect();
    addEventListener("offline", () => this.lose());
    addEventListener("online", () => this.hurry());
    document.addEventListener("visibilitychange", () => this.hurry());
    // A tab in the background keeps its socket, and must not pass for someone who needs no notice.
    const sayIfHidden = () => this.send({ type: "hidden", hidden: document.hidden });
    document.addEventListener("visibilitychange", sayIfHidden);
    this.on("state", () => document.hidden && sayIfHidden());
    addEventListener("pagehide", () => this.lose());
    addEventListener("pageshow", () => this.hurry());
  }

  send(message) {
    if (this.state === "connected") this.socket.send(JSON.stringify(message));
  }

  connect() {
    const socket = (this.socket = new WebSocket(this.url));
    const serverAnswered = this.serverAnswers;
    this.after(SILENCE_MS, () => this.fail(serverAnswered));
    socket.onopen = () => (this.hasOpened = true);
    socket.onmessage = ({ data }) => {
      this.after(SILENCE_MS, () => this.lose());
      this.hear(JSON.parse(data));
    };
    socket.onclose = ({ code }) => (code === STOPPED ? this.end() : this.fail(serverAnswered));
  }

  // The server is asked before and after an attempt, so that a restart does not pass for a block.
  async fail(serverAnswered) {
    this.lose();
    if (this.hasOpened || this.state === "blocked") return;
    this.serverAnswers = await fetch(serverAnswered ? "/no-sockets" : "/healthz").then(({ ok }) => ok, () => false);
    if (serverAnswered && this.serverAnswers && !this.hasOpened) this.become("blocked");
  }

  hear(message) {
    this.emit(message.type, message);
    if (message.type === "stop") this.end(message.retry);
    else if (message.type === "waiting") this.become("waiting");
    else if (message.type === "build") {
      if (build && message.build !== build) this.emit("outdated");
    } else {
      this.failures = 0;
      this.become("connected");
    }
  }

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  // `retry` is in seconds, and comes with a limit that may have room again by then.
  end(retry) {
    this.drop();
    this.ended = !retry;
    this.become("stopped");
    if (retry) this.after(retry * 1000 * (1 + Math.random()), () => this.connect());
  }

  lose() {
    if (this.ended) return;
    this.drop();
    if (this.state !== "stopped" && (this.state !== "blocked" || this.hasOpened)) this.become("lost");
    // Spread out, so that a restarted server does not get every page at once. Those in view go first.
    const spread = Math.min(500 * 2 ** this.failures++, LONGEST_PAUSE_MS) * (document.hidden ? 4 : 1);
    this.after(100 + spread * Math.random(), () => this.connect());
  }

  hurry() {
    if (!this.ended && !this.socket) this.connect();
  }

  after(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }

  become(state) {
    if (state === this.state) return;
    this.state = state;
    this.emit("state", state);
  }
}
