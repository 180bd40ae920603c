// iOS 15 lacks this. Every page runs this file before its own.
AbortSignal.timeout ??= (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
};

// t("Saved"), or t("{count} island", "{count} islands", { count }). See languages/views.py.
function t(text, plural, values) {
  if (typeof plural !== "string") [plural, values] = [undefined, plural];
  const count = plural ? values.count : 1;
  const forms = window.translations?.messages[text];
  const found = forms
    ? forms[plural ? translations.forms[count < 200 ? count : 100 + (count % 100)] : 0]
    : count === 1 ? text : plural;
  return found.replace(/\{(\w+)\}/g, (all, name) => values?.[name] ?? all);
}

const afterPaint = (action) => requestAnimationFrame(() => setTimeout(action));

// The header's menu is a <details>, which by itself stays open until its summary is pressed again.
const openMenu = () => document.querySelector(".menu[open]");

document.addEventListener("click", (event) => {
  const menu = openMenu();
  if (menu && !menu.contains(event.target)) menu.open = false;
});

document.addEventListener("keydown", (event) => {
  const menu = openMenu();
  if (menu && event.key === "Escape") {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// Before iOS 17 there are no popovers, so the browser's own dialog asks "are you sure?".
if (!("popover" in HTMLElement.prototype)) {
  document.documentElement.classList.add("no-popovers");
  document.addEventListener("click", ({ target }) => {
    const card = target.closest("[popovertarget]")?.nextElementSibling;
    if (card?.matches(".ask-first") && confirm(card.querySelector("p").textContent)) {
      card.querySelector(".danger").click();
    }
  });
}

// Taking a seat or confirming an address in another tab changes the token under a waiting room.
// An account's own forms still expire, since the account may now be someone else's.
document.addEventListener("submit", ({ target: form }) => {
  const field = form.elements.csrfmiddlewaretoken;
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (field && token && location.pathname.startsWith("/games/")) field.value = token[1];
}, true);

// Drafts of chat, notes and maps are kept under their page's path. They leave the browser with their writer.
document.addEventListener("submit", ({ target: form }) => {
  if (!/^\/accounts\/(logout|delete)\//.test(form.getAttribute("action") ?? location.pathname)) return;
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (/^\/(games|editions)\//.test(key)) storage.removeItem(key);
  }
});

// Back brings a form back as it was left. Sending it again is then meant, so it gets a new stamp,
// and whatever the page works out from its fields is told to catch up.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  const stamp = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const field of document.getElementsByName("stamp")) field.value = stamp;
  afterPaint(() => document.dispatchEvent(new Event("page:returned"))); // once the fields are filled
});

// A second tap does nothing more. From a press until a moment after its reply, the place that was
// pressed is covered, whatever has slid under it. The rest of the page stays free.
const tapGuard = (() => {
  const REST_MS = 600;
  const LONGEST_MS = 20000; // a download or a stopped request never replaces the page
  const FINGER = 24;
  const cover = Object.assign(document.createElement("div"), { className: "tap-guard" });
  const isPress = (key) => key === "Enter" || key === " ";

  let pressed; // where the last tap was, or "key"
  let keyRests = false;
  let timer;

  function liftAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      cover.remove();
      keyRests = false;
    }, delay);
  }

  function hold() {
    keyRests = pressed === "key";
    if (pressed && !keyRests) {
      for (const [side, pixels] of Object.entries(pressed)) cover.style[side] = `${pixels}px`;
      document.body.append(cover);
    }
    pressed = null;
    liftAfter(LONGEST_MS);
  }

  const release = () => liftAfter(REST_MS);

  function noteTap({ target, detail, clientX: x, clientY: y }) {
    if (!detail) return; // made by a key
    const box = target.closest("button, .button")?.getBoundingClientRect() ?? new DOMRect(x, y);
    const [left, top] = [Math.min(box.left, x - FINGER), Math.min(box.top, y - FINGER)];
    const [right, bottom] = [Math.max(box.right, x + FINGER), Math.max(box.bottom, y + FINGER)];
    pressed = { left, top, width: right - left, height: bottom - top };
  }

  // Any other key, or a move to another control, shows that the next press is meant.
  function noteKey(event) {
    if (!isPress(event.key)) keyRests = false;
    else if (keyRests && !event.target.matches("input, textarea")) event.preventDefault();
    pressed = isPress(event.key) ? "key" : null;
  }

  document.addEventListener("click", noteTap, true);
  document.addEventListener("keydown", noteKey, true);
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // focus stays put

  // A plain form's reply is the next page, which takes the cover over.
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    try {
      sessionStorage.setItem("pressed", JSON.stringify(pressed));
    } catch {
      // Storage is off: the server still does the same thing only once.
    }
    hold();
  });

  function takeOver() {
    try {
      pressed = JSON.parse(sessionStorage.getItem("pressed"));
      sessionStorage.removeItem("pressed");
    } catch {
      // As above.
    }
    hold();
    release();
  }

  takeOver();
  addEventListener("pageshow", (event) => event.persisted && takeOver());
  return { hold, release };
})();
