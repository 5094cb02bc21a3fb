{% load static %}// Shows notifications, and answers when the network fails: with the score pad, which its page keeps in the
// cache "pad", or with a page that says so. No other game is ever cached.

const PAGE = "{% url 'offline' %}";
const PAD = "{% url 'pad' %}";
const STATIC = "{% get_static_prefix %}";
const WAYS_OUT = ["{% url 'account_logout' %}", "{% url 'delete_account' %}"];
const PATIENCE_MS = 4000;
const FILES = [
  "{% static 'css/site.css' %}",
  "{% static 'img/icon.svg' %}",
  "{% static 'fonts/nunito-latin.woff2' %}",
];

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(caches.delete("offline").then(() => caches.open("offline")).then((cache) => cache.addAll([PAGE, ...FILES])));
});
self.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

const kept = (path) => caches.match(path, { ignoreVary: true });

// One bar of signal is no better than none.
async function padPage(request) {
  const fresh = fetch(request);
  const spare = await kept(PAD);
  if (!spare) return fresh.catch(() => kept(PAGE));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, spare));
  return Promise.race([fresh.then((answer) => (answer.status < 500 ? answer : spare), () => spare), late]);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") {
    if (WAYS_OUT.includes(path)) event.waitUntil(caches.delete("pad"));
  } else if (request.mode === "navigate") {
    event.respondWith(path === PAD ? padPage(request) : fetch(request).catch(() => kept(PAGE)));
  } else if (path.startsWith(STATIC)) {
    event.respondWith(fetch(request).catch(() => kept(path)));
  }
});

// Every push is shown: a browser ends the subscription of a site that keeps one to itself.
function showNotice(event) {
  const { title, url, ...options } = event.data.json();
  const icon = "{% static 'img/icon-192.png' %}";
  event.waitUntil(self.registration.showNotification(title, { ...options, icon, renotify: true, data: url }));
}

async function openTable({ notification }) {
  notification.close();
  const pages = await clients.matchAll({ type: "window" });
  const page = pages.find(({ url }) => new URL(url).pathname === notification.data);
  return page ? page.focus() : clients.openWindow(notification.data);
}

// The browser has changed or dropped its address. A page does the same when it is next opened.
async function subscribeAgain() {
  const answer = await fetch("{% url 'push_renewal' %}");
  if (!answer.ok) return;
  const { key, csrf } = await answer.json();
  const subscription = await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ csrfmiddlewaretoken: csrf, wanted: "yes", endpoint, ...keys });
  await fetch("{% url 'choose_push' %}", { method: "POST", body });
}

/* eslint-disable support/scripts -- a browser without these events cannot subscribe */
self.addEventListener("push", showNotice);
self.addEventListener("notificationclick", (event) => event.waitUntil(openTable(event)));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
