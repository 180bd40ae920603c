// Shows pushes, opens their game, and renews the subscription. It has no fetch handler, so pages load as they do without it.
// The payload is a declarative push, which Safari 18.4 and later shows by itself.

addEventListener("install", () => skipWaiting());

// Safari ends a subscription whose pushes show nothing, so even an unreadable one shows something.
function read(data) {
  try {
    const message = data.json();
    if (message.notification.title) return message;
  } catch {
    // As below.
  }
  // The view that serves this file fills in the title and the body.
  return { notification: { title: "SITE_NAME", body: "NEWS", navigate: "/games/" } };
}

async function show({ notification: { title, navigate, ...options }, app_badge: waiting }) {
  const { tag } = options;
  const { pathname, search, hash } = new URL(navigate, location);
  const data = { ...options.data, path: pathname + search + hash };
  await registration.showNotification(title, { ...options, data, renotify: Boolean(tag) });
  if (waiting !== undefined) await navigator.setAppBadge?.(waiting).catch(() => {});
  // Safari doesn't replace by tag. Chromium, known by `renotify`, does, and could lose the new one here.
  if (tag && !("renotify" in Notification.prototype)) {
    for (const older of (await registration.getNotifications({ tag })).slice(0, -1)) older.close();
  }
}

addEventListener("push", (event) => event.waitUntil(show(read(event.data))));

// A window that has the game open comes forward. No other is taken over: it may hold typed text.
async function openPage(path) {
  const wanted = new URL(path, location);
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === wanted.pathname);
  await (open ? open.focus() : clients.openWindow(wanted.href));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.path ?? "/games/"));
});

// The browser has ended or replaced the subscription, perhaps with no page open. Not every browser
// says what the old or the new one is. If there is a new one, `subscribe` gives that.
async function renew() {
  const routes = "/accounts/settings/push";
  const reply = await fetch(`${routes}.json`, { redirect: "manual" });
  const { subscribed, key, token } = reply.ok ? await reply.json() : {};
  if (!subscribed) return; // signed out, or removed in the settings
  const subscription = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  await fetch(`${routes}/on/`, { method: "POST", body: new URLSearchParams({ endpoint, ...keys }), headers: { "X-CSRFToken": token } });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));
