// The chat opens as the page's :target, which needs no script. This tidies up after it.
(() => {
  const $ = (selector) => document.querySelector(selector);
  if (!$("#chat")) return;

  // Closing goes back, so that Back doesn't open it again. A link from outside has no way back.
  let cameFromPage = false;
  const close = () => (cameFromPage ? history.back() : location.replace("#closed"));

  $("#to-chat").addEventListener("click", () => (cameFromPage = true));
  $("#chat .close").addEventListener("click", (event) => {
    event.preventDefault();
    close();
  });
  $("#chat").addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !$("#chat:target")) return;
    event.stopPropagation();
    close();
  });
  addEventListener("hashchange", ({ oldURL }) => {
    if (oldURL.endsWith("#chat")) $("#to-chat").focus({ preventScroll: true });
  });

  // Chat counts as read once its end has been on screen.

  const watcher = new IntersectionObserver(async ([{ isIntersecting, target }]) => {
    if (!isIntersecting || document.hidden) return;
    const request = { method: "POST", body: new FormData(target), redirect: "manual" };
    const reply = await fetch(target.action, request).catch(() => null);
    if (reply?.type !== "opaqueredirect" || !target.isConnected) return;
    target.remove();
    $("#unread").replaceChildren();
  });

  function watch() {
    watcher.disconnect();
    if ($("#mark-read")) watcher.observe($("#mark-read"));
  }

  for (const kind of ["htmx:afterOnLoad", "visibilitychange"]) document.addEventListener(kind, watch);
  watch();
})();
