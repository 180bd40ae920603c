// Draws My games again when follow.js finds a change, or the phone wakes and its times are old.
(() => {
  const $ = (selector, page = document) => page.querySelector(selector);

  const { lang } = document.documentElement;

  async function renew() {
    let fresh;
    try {
      const reply = await fetch(location.href);
      if (reply.redirected) return location.reload(); // signed out
      if (!reply.ok) return;
      fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    } catch {
      return; // follow.js says so again
    }
    if (fresh.documentElement.lang !== lang) return location.reload(); // chosen in another tab
    const focused = document.activeElement.closest("main a")?.getAttribute("href");
    const folds = [...document.querySelectorAll("main details")];
    fresh.querySelectorAll("main details").forEach((fold, n) => (fold.open = folds[n]?.open));
    if ($("[data-push]")) $("[data-push]", fresh)?.replaceWith($("[data-push]")); // push.js has set it up
    $("main").replaceChildren(...$("main", fresh).childNodes);
    if (focused) $(`main a[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    $("#next-game")?.replaceWith($("#next-game", fresh));
    document.title = fresh.title;
    $("#favicon").href = $("#favicon", fresh).getAttribute("href");
  }

  document.addEventListener("follow:changed", renew);
  document.addEventListener("follow:woke", renew);
})();
