// Turns push on, and keeps the badge and notifications current.

const ROUTES = "/accounts/settings/push";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

let outcome = "";
let said = "";
let isBusy = false;

// Not in the cookie, which iOS copies into the installed app.
function hasSeenStep(now) {
  try {
    if (now) localStorage.seenHomeScreenStep = 1;
    return Boolean(localStorage.seenHomeScreenStep);
  } catch {
    return false;
  }
}

function state(where) {
  if (outcome) return outcome;
  if (canPush) return Notification.permission === "denied" ? "blocked" : "ready";
  // iOS 16.4 brought both push and userActivation.
  if (navigator.standalone !== false || !navigator.userActivation || !isSecureContext) return "unable";
  return where !== "settings" && hasSeenStep() ? "off" : "install";
}

const hasTurn = () => Boolean(document.querySelector("[data-turn]"));
const isWaiting = () => !document.querySelector("[data-turn], [data-over], [data-automatic]");
let hadTurn = hasTurn();
let hasMoved = false;

const isTheMoment = {
  settings: () => true,
  installed: () => isInstalled,
  waiting: isWaiting,
  moved: () => hasMoved && isWaiting(),
};

function draw() {
  for (const box of all("[data-push]")) {
    const where = box.dataset.push;
    const parts = all("[data-when]", box);
    for (const part of parts) {
      const isRemark = part.dataset.when === "said";
      if (isRemark) part.textContent = said;
      part.hidden = isRemark ? !said : part.dataset.when !== state(where);
    }
    box.hidden = parts.every((part) => part.hidden) || !isTheMoment[where]();
    for (const button of all("button", box)) button.disabled = isBusy;
  }
}

class Refusal extends Error {}

async function call(path, fields) {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  const sent = fields && { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": token } };
  const reply = await fetch(ROUTES + path, { ...sent, redirect: "manual", signal: AbortSignal.timeout(20_000) });
  if (reply.type === "opaqueredirect") throw new Refusal(t("You are signed out. Sign in and try again."));
  const answer = await reply.json();
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

// An old subscription may have expired, or have another key.
async function subscribe(key) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  await call("/on/", { endpoint, ...keys });
}

const actions = {
  async on(box) {
    // Safari asks only straight after a tap.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") {
      if (permission === "denied" && box.dataset.push !== "settings") said = t("Alerts stay off. You can change that in your settings.");
      return;
    }
    await subscribe((await call(".json")).key);
    if (box.dataset.push === "settings") return location.reload();
    [outcome, said, isOn] = ["on", t("Alerts are on for this device."), true];
    catchUp();
  },
  async off() {
    await call("/off/", {});
    outcome = "off";
  },
  seen() {
    hasSeenStep(true);
    outcome = "off";
  },
};

document.addEventListener("click", async ({ target }) => {
  const action = actions[target.closest("[data-push] [data-do]")?.dataset.do];
  if (!action || isBusy) return;
  [isBusy, said] = [true, ""];
  draw();
  try {
    await action(target.closest("[data-push]"));
  } catch (error) {
    said = error instanceof Refusal ? error.message : t("That didn’t work. Check your connection, and that this window isn’t private.");
  }
  isBusy = false;
  draw();
});

// No push is silent, so only a page can lower the badge.

let isOn = canPush && Boolean(document.querySelector("[data-push-on]"));

async function clear(registration, isStale) {
  for (const each of (await registration?.getNotifications()) ?? []) if (isStale(each)) each.close();
}

async function compare() {
  const registration = await navigator.serviceWorker.getRegistration();
  const { key, subscribed, outdated, waiting } = await call(".json").catch((error) => {
    if (error instanceof Refusal) return {}; // signed out
    throw error;
  });
  if (!subscribed) {
    isOn = false;
    await clear(registration, () => true);
    await navigator.setAppBadge?.(0).catch(() => {});
    return;
  }
  await navigator.setAppBadge?.(waiting.length).catch(() => {});
  await clear(registration, ({ tag, data }) => location.pathname === `/games/${tag}/` || (data?.is_call && !waiting.includes(tag)));
  const subscription = await registration?.pushManager.getSubscription();
  if (Notification.permission !== "granted") {
    isOn = false;
    await call("/off/", {});
  } else if (outdated || subscription?.toJSON().keys.p256dh !== subscribed) {
    await subscribe(key);
  }
}

let comparing = Promise.resolve();

function catchUp() {
  comparing = comparing.then(() => isOn && !document.hidden && compare()).catch(() => {});
}

document.addEventListener("htmx:afterOnLoad", () => {
  if (hadTurn !== hasTurn()) catchUp();
  if (hasTurn()) said = "";
  hasMoved ||= hadTurn;
  hadTurn = hasTurn();
  afterPaint(draw); // asking for the permission holds a frame up
});
document.addEventListener("visibilitychange", catchUp);
draw();
catchUp();
