// Runs the game page's clock, and shows who is there, by what follow.js finds out.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const table = $("#table");
  const shown = () => $("#status").dataset;

  let company = [];
  let skew; // the site's clock less this device's

  const hasPassed = (moment) => Date.parse(moment) <= Date.now() + skew;

  function write(element, text) {
    if (element && element.textContent !== text) element.textContent = text;
  }

  let ticker;
  let renewedAt = 0;

  function draw() {
    // Translators: Beside a player who has the game open now.
    const here = t("here");
    table.querySelectorAll("#players .here").forEach((mark, seat) => write(mark, company.includes(`${seat}`) ? here : ""));
    if (hasPassed($("#nudge")?.dataset.from)) $("#nudge").hidden = false;

    clearTimeout(ticker);
    const clock = $("#status time");
    if (!clock || skew === undefined || document.hidden) return;
    const then = hasPassed(clock.dateTime) && clock.dataset.then;
    if (then && Date.now() - renewedAt > 3000) {
      renewedAt = Date.now();
      table.dispatchEvent(new Event("follow:changed")); // the words around the clock are out of date
    }
    const left = Date.parse(then || clock.dateTime) - Date.now() - skew;
    const isExtra = "live" in shown() && (then || "reserve" in clock.dataset);
    const time = span(Math.floor(left / 1000));
    // Translators: {time} is as in "1:05" or "2 d 4 h".
    const words = isExtra ? t("{time} extra time", { time }) : t("{time} left", { time });
    write(clock, left > 0 ? words : t("time is up"));
    clock.classList.toggle("urgent", left <= 20000);
    if (left > 0) ticker = setTimeout(draw, (left % 1000) + 5);
  }

  function span(seconds) {
    if (seconds < 600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, 0)}`;
    const minutes = Math.floor(seconds / 60);
    const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
    // Translators: Days on a clock, as short as can be.
    const inDays = days && t("{count} d", "{count} d", { count: days });
    // Translators: Hours on a clock, as short as can be.
    const inHours = hours && t("{count} h", "{count} h", { count: hours });
    // Translators: Minutes on a clock, as short as can be.
    const inMinutes = !days && minutes % 60 && t("{count} min", "{count} min", { count: minutes % 60 });
    return [inDays, inHours, inMinutes].filter(Boolean).join(" ");
  }

  table.addEventListener("follow:reached", ({ detail: { values, now, askedAt } }) => {
    company = values.company?.split(" ") ?? [];
    // The site read its clock between the question and the answer.
    skew = Math.min(Math.max(skew ?? 0, now - Date.now()), now - askedAt);
    draw();
  });
  table.addEventListener("follow:lost", () => {
    company = [];
    draw();
  });
  document.addEventListener("htmx:afterOnLoad", draw);
})();
