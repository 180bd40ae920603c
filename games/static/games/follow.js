// Asks whether the game has changed, tells table.js, and keeps the clock running.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const table = $("#table");
  const shown = () => $("#status").dataset;
  const tell = (what) => table.dispatchEvent(new Event(`follow:${what}`));

  const POLL_MS = 3000;
  const AUTOMATIC_TURN_POLL_MS = 1000;
  const SLOWEST_POLL_MS = 60000;

  let pollTimer;
  let wait = POLL_MS;

  async function poll() {
    clearTimeout(pollTimer);
    let reached = false;
    try {
      const url = `${table.dataset.changes}&revision=${shown().revision}`;
      const reply = await fetch(url, { credentials: "omit", signal: AbortSignal.timeout(10000) });
      reached = reply.ok;
      if (reply.status === 200) tell("changed");
    } catch {
      // Reported below, along with error replies.
    }
    if (reached) tell("reached");
    else if (wait > POLL_MS) tell("lost");
    countDown();
    if (Date.parse($("#nudge")?.dataset.from) <= Date.now()) $("#nudge").hidden = false;
    const idle = document.hidden || !reached || "over" in shown();
    wait = idle ? Math.min(2 * wait, SLOWEST_POLL_MS) : POLL_MS;
    pollLater();
  }

  function pollLater() {
    const soon = wait === POLL_MS && "automatic" in shown();
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, soon ? AUTOMATIC_TURN_POLL_MS : wait);
  }

  function wake() {
    if (document.hidden) return;
    wait = POLL_MS;
    tell("woke");
    poll();
  }

  function countDown() {
    const clock = $("#status time");
    if (!clock) return;
    const minutes = Math.ceil((Date.parse(clock.dateTime) - Date.now()) / 60000);
    const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
    const parts = days ? [[days, "d"], [hours, "h"]] : [[hours, "h"], [minutes % 60, "min"]];
    const span = parts.filter(([count]) => count).map((part) => part.join(" ")).join(" ");
    clock.textContent = minutes > 0 ? `${span} left` : "time is up";
  }

  document.addEventListener("htmx:afterOnLoad", ({ detail }) => detail.xhr.status === 200 && pollLater());
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  pollLater();
})();
