// Asks whether the game has changed, and tells table.js. Shows who is there, and runs the clock.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const table = $("#table");
  if (!table.dataset.changes) return; // a practice table
  const shown = () => $("#status").dataset;
  const tell = (what) => table.dispatchEvent(new Event(`follow:${what}`));

  const QUICK_MS = 400;
  const POLL_MS = 3000;
  const SLOWEST_MS = 60000;
  const LIVELY_FOR_MS = 60000;
  const AWAY_AFTER_MS = 600000;

  let timer;
  let wait = POLL_MS;
  let polls = 0;
  let askedAt = 0;
  let changedAt = 0;
  let touchedAt = Date.now();
  let company = [];
  let skew; // the site's clock less this device's

  const isHere = () => !document.hidden && Date.now() - touchedAt < AWAY_AFTER_MS;
  const hasPassed = (moment) => Date.parse(moment) <= Date.now() + skew;
  const ask = (here, options) =>
    fetch(`${table.dataset.changes}&revision=${shown().revision}${here ? "&here" : ""}`, { credentials: "omit", ...options });

  async function poll() {
    clearTimeout(timer);
    timer = null;
    const [number, revision] = [++polls, shown().revision];
    askedAt = Date.now();
    let reply;
    try {
      reply = await ask(isHere(), { signal: AbortSignal.timeout(10000) });
    } catch {
      // Reported below, along with error replies.
    }
    if (number !== polls) return;
    company = reply?.headers.get("X-Here")?.match(/\d/g) ?? [];
    if (reply?.ok) {
      // The site read its clock between the question and the answer.
      const now = +reply.headers.get("X-Now");
      if (now) skew = Math.min(Math.max(skew ?? 0, now - Date.now()), now - askedAt);
      const clock = $("#status time[data-then]");
      const changed = reply.status === 200 && revision === shown().revision;
      if (changed) changedAt = Date.now();
      if (changed || hasPassed(clock?.dateTime)) tell("changed");
      tell("reached");
    } else if (wait > POLL_MS) tell("lost");
    const idle = document.hidden || !reply?.ok || ("over" in shown() && !company.length);
    wait = idle ? Math.min(2 * wait, SLOWEST_MS) : POLL_MS;
    // Someone who stays after the end must still be seen by whoever comes back.
    if (reply?.ok && isHere()) wait = Math.min(wait, 2 * POLL_MS);
    pollLater();
  }

  function pollLater() {
    const { turn, live, automatic } = shown();
    const lively = (live === "" && isHere()) || Date.now() - changedAt < LIVELY_FOR_MS;
    const quick = wait === POLL_MS && (company.length || (automatic === "" && isHere()) || (turn !== "" && lively));
    clearTimeout(timer);
    timer = setTimeout(poll, Math.max(50, (quick ? QUICK_MS : wait) - Math.max(0, Date.now() - askedAt)));
    draw();
  }

  function wake() {
    if (document.hidden) return leave();
    wait = POLL_MS;
    touchedAt = Date.now();
    tell("woke");
    poll();
  }

  const leave = () => table.dataset.seated && ask(false, { keepalive: true }).catch(() => {});

  function write(element, text) {
    if (element && element.textContent !== text) element.textContent = text;
  }

  let ticker;

  function draw() {
    const names = [];
    table.querySelectorAll("#players .who").forEach((who, seat) => {
      const isThere = company.includes(`${seat}`);
      write(who.querySelector(".here"), isThere ? "here" : "");
      if (isThere) names.push(who.querySelector("a, b").textContent);
    });
    write($("#status .here"), names.length ? `${names[1] ? names.length : names[0]} here` : "");
    if (hasPassed($("#nudge")?.dataset.from)) $("#nudge").hidden = false;

    clearTimeout(ticker);
    const clock = $("#status time");
    if (!clock || skew === undefined || document.hidden) return;
    const then = hasPassed(clock.dateTime) && clock.dataset.then;
    const left = Date.parse(then || clock.dateTime) - Date.now() - skew;
    const words = "live" in shown() && (then || "reserve" in clock.dataset) ? "in reserve" : "left";
    const seconds = Math.ceil(left / 1000);
    write(clock, left > 0 ? `${span(seconds)} ${words}` : "time is up");
    clock.classList.toggle("urgent", seconds <= 20);
    if (left > 0) ticker = setTimeout(draw, (left % 1000) + 5);
  }

  function span(seconds) {
    if (seconds < 600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, 0)}`;
    const minutes = Math.ceil(seconds / 60);
    const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
    const parts = days ? [[days, "d"], [hours, "h"]] : [[hours, "h"], [minutes % 60, "min"]];
    return parts.filter(([count]) => count).map((part) => part.join(" ")).join(" ");
  }

  for (const sign of ["pointerdown", "pointermove", "keydown"]) {
    addEventListener(sign, () => (touchedAt = Date.now()), { capture: true, passive: true });
  }
  document.addEventListener("htmx:afterOnLoad", () => (timer ? pollLater() : draw()));
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", leave);
  poll();
})();
