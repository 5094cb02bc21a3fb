// What this device can do about Web Push.

const isApple = /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
export const isInstalled = navigator.standalone === true || matchMedia("(display-mode: standalone)").matches;
const SUBSCRIBE_MS = 20000;

// Why it cannot be notified, or "".
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (isApple && !isInstalled) return "home-screen";
  if (!navigator.serviceWorker || !window.PushManager || !window.Notification) return "unsupported";
  return window.Notification.permission === "denied" ? "blocked" : "";
}

export const isAllowed = () => !obstacle() && window.Notification.permission === "granted";

// Safari asks only straight from a tap, so nothing may be awaited before this.
export const askLeave = async () => (await window.Notification.requestPermission()) === "granted";

const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

async function subscriptionFor(key) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && String(new Uint8Array(old.options.applicationServerKey)) !== String(key)) await old.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  return { endpoint, ...keys };
}

// A browser that cannot reach its push service may never answer.
export function subscribe(key) {
  const tooLate = new Promise((_, reject) => setTimeout(reject, SUBSCRIBE_MS, new Error("No push service")));
  return Promise.race([subscriptionFor(bytesOf(key)), tooLate]);
}

export async function unsubscribe() {
  const worker = await navigator.serviceWorker?.getRegistration();
  await (await worker?.pushManager?.getSubscription())?.unsubscribe();
}

export async function closeNotifications(tag) {
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const notification of (await worker?.getNotifications?.({ tag })) ?? []) notification.close();
}
