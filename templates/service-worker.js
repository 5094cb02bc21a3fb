{% load static %}// Keeps one page, shown when a navigation fails. Games are never cached: the server has the truth.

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
