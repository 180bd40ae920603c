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

  // The box, its hint and its button all say who will read it.

  const [to, text, send] = [$("#chat-to"), $("#chat-text"), $("#say button")];
  const hintForAll = text.placeholder;

  function showReader() {
    $("#say").classList.toggle("private", Boolean(to.value));
    text.placeholder = to.value ? to.selectedOptions[0].dataset.hint ?? "" : hintForAll;
    send.textContent = to.value ? t("Send privately") : t("Send to all");
    for (const button of document.querySelectorAll("[data-answer]")) button.hidden = false;
  }

  if (to) {
    to.addEventListener("change", showReader);
    document.addEventListener("htmx:afterOnLoad", showReader);
    $("#chat").addEventListener("click", ({ target }) => {
      const { answer } = target.dataset;
      if (!answer) return;
      // Someone who took a seat over since the page was drawn isn't listed yet.
      if (![...to.options].some((option) => option.value === answer)) {
        const name = target.closest("li").querySelector("b").textContent;
        // Translators: Who gets a chat message.
        to.add(new Option(t("Only {name}", { name }), answer));
      }
      to.value = answer;
      to.dispatchEvent(new Event("change"));
      text.focus();
    });
    showReader();
  }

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
