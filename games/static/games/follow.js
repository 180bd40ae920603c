// Asks whether what the page shows has changed. The site holds the question until it has.
// It serves the element with data-changes, and tells it what it finds out, as "follow:" events.
(() => {
  const root = () => document.querySelector("[data-changes]");
  const shown = () => document.querySelector("[data-revision]").dataset.revision;
  const tell = (what, detail) => root()?.dispatchEvent(new CustomEvent(`follow:${what}`, { detail, bubbles: true }));
  if (!root()?.dataset.changes) return; // a practice table, or a game that was closed

  const SOONEST_MS = 100;
  const SLOWEST_MS = 60000;
  const AWAY_AFTER_MS = 600000;
  const GIVE_UP_MS = { held: 60000, prompt: 10000 };

  const kind = root().dataset.changes.match(/\?(\w+)/)[1]; // the first thing that it watches
  let values = { [kind]: shown() };
  let question; // aborts the one that is under way
  let timer;
  let reminder;
  let failures = 0;
  let hiddenWait = 0;
  let touchedAt = Date.now();
  let wasHere = false;

  const isHere = () => !document.hidden && Date.now() - touchedAt < AWAY_AFTER_MS;

  // Only a page that was here says that it has left, as the player may be in another tab.
  function address(here, mayWait) {
    const query = new URLSearchParams(Object.entries(values).map(([each, value]) => [`seen-${each}`, value]));
    if (here || wasHere) query.set("here", +here);
    if (mayWait) query.set("wait", "");
    wasHere = here;
    return `${root().dataset.changes}&${query}`;
  }

  function hangUp() {
    clearTimeout(timer);
    question?.abort();
    question = null;
  }

  async function ask(mayWait) {
    hangUp();
    if (!root()) return;
    const own = (question = new AbortController());
    const [askedAt, shownThen] = [Date.now(), shown()];
    timer = setTimeout(() => own.abort(), mayWait ? GIVE_UP_MS.held : GIVE_UP_MS.prompt);
    let answer;
    try {
      const options = { credentials: "omit", cache: "no-store", signal: own.signal };
      const reply = await fetch(address(isHere(), mayWait), options);
      if (reply.ok) answer = await reply.json();
    } catch {
      // Counted below, along with error replies.
    }
    if (own !== question) return;
    hangUp();
    failures = answer ? 0 : failures + 1;
    if (answer) {
      values = answer.values;
      catchUp(shownThen, 1000);
      tell("reached", { ...answer, askedAt });
    } else if (failures > 1) tell("lost");

    // A hidden tab holds nothing, since a browser allows a site only six connections.
    hiddenWait = document.hidden ? Math.min(2 * hiddenWait || 6000, SLOWEST_MS) : 0;
    const retry = failures && Math.min(1000 * 2 ** failures, SLOWEST_MS) * (0.5 + Math.random() / 2);
    const wait = Math.max(answer?.pause ?? 0, retry, hiddenWait, askedAt + SOONEST_MS - Date.now());
    timer = setTimeout(() => ask(!failures && !document.hidden), Math.min(wait, SLOWEST_MS));
  }

  // By the page's own move. Only a game's marks are numbers, so nothing else is taken to be ahead.
  const isOvertaken = (from) => shown() !== from && +shown() > +values[kind];

  // Private messages leave the game's revision as it is, and have one of their own.
  const lacksPrivate = () => +values.private > +document.querySelector("#chat-lines")?.dataset.private;

  // The news comes only once, and the page may be too busy for it, or fail to fetch it.
  function catchUp(from, patience) {
    clearTimeout(reminder);
    if (!root() || ((values[kind] === shown() || isOvertaken(from)) && !lacksPrivate())) return;
    tell("changed");
    reminder = setTimeout(() => catchUp(from, Math.min(2 * patience, SLOWEST_MS)), patience);
  }

  function wake() {
    if (document.hidden) leave();
    else {
      touchedAt = Date.now();
      tell("woke");
    }
    ask(false);
  }

  function touch() {
    touchedAt = Date.now();
    if (!wasHere && isHere() && "company" in values) ask(false);
  }

  function leave() {
    hangUp();
    if (wasHere && "company" in values) fetch(address(false), { credentials: "omit", keepalive: true }).catch(() => {});
  }

  for (const sign of ["pointerdown", "pointermove", "keydown"]) addEventListener(sign, touch, { capture: true, passive: true });
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => ask(false));
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", leave);
  ask(false);
})();
