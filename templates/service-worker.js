{% load static %}// Shows notifications, and keeps one page for when a navigation fails. Games are never cached.

const PAGE = "{% url 'offline' %}";
const FILES = [
  "{% static 'css/site.css' %}",
  "{% static 'css/themes/light.css' %}",
  "{% static 'css/themes/dark.css' %}",
  "{% static 'img/icon.svg' %}",
  "{% static 'fonts/nunito-latin.woff2' %}",
];

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(caches.delete("offline").then(() => caches.open("offline")).then((cache) => cache.addAll([PAGE, ...FILES])));
});
self.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const spare = request.mode === "navigate" ? PAGE : FILES.includes(path) && path;
  if (spare && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => caches.match(spare, { ignoreVary: true })));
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
