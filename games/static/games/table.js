// Sends the game page's links and forms through htmx, and keeps the page current.
// Without it the same links and forms load whole pages.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const table = $("#table");
  const shown = () => $("#status").dataset;
  const { lang } = document.documentElement; // as drawn: a browser's own translator changes it

  const NOTICE_MS = 3500;
  const SLOW_MS = 600;

  // Requests

  // Failures are reported below, for links and forms alike.
  const ask = (query, source) => htmx.ajax("GET", table.dataset.page + query, { source }).catch(() => {});

  // A refresh gives way to anything that the player does, whose own reply is newer.
  let overtaken = false;

  function refresh() {
    if (table.hasAttribute("aria-busy")) return;
    overtaken = false;
    ask(shown().focus, "#refresher");
  }

  // One that was asked for under another sheet would bring that sheet back, so it is asked again.
  $("#refresher").addEventListener("htmx:beforeOnLoad", (event) => {
    const outdated = event.detail.xhr.focus !== shown().focus;
    if (overtaken || outdated) event.preventDefault();
    if (outdated && !overtaken) setTimeout(refresh);
  });

  // While a reply travels, what the page holds is out of date, and a sheet waits for it.
  let awaited;

  function show(query) {
    awaited = underWay ? query : undefined;
    if (underWay) return;
    const sheet = prebuiltSheets.find(query);
    if (!sheet) return ask(query, "#follower");
    table.dispatchEvent(new Event("sheet:coming"));
    prebuiltSheets.draw(sheet);
    $("#toast").replaceChildren();
    tapGuard.hold();
    tapGuard.release();
    table.dispatchEvent(new Event("sheet:shown"));
  }

  table.addEventListener("sheet:wanted", ({ detail }) => show(detail));

  table.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="?"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show(link.getAttribute("href").replace(/^\?(as=\d&)?/, ""));
    if (underWay) link.classList.add("pressed");
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && $("#sheet")) show("");
  });

  // It lasts until a form is answered, so that trying again after a lost reply acts once.
  const newStamp = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  let stamp = newStamp();

  table.addEventListener("htmx:configRequest", ({ detail }) => {
    const { parameters } = detail;
    detail.path = detail.triggeringEvent?.submitter?.getAttribute("formaction") ?? detail.path;
    detail.headers["X-Page-Edition"] = 5; // see games/table/responses.py
    detail.headers["X-Page-Language"] = lang;
    parameters.revision = shown().revision;
    parameters.version = shown().version;
    if ("as" in table.dataset) parameters.as = table.dataset.as;
    if (detail.verb === "get") {
      parameters.seated = table.dataset.seated ?? "";
      const chat = $("#chat-lines[data-private]");
      if (chat) parameters.private = chat.dataset.private;
      return;
    }
    parameters.focus = shown().focus;
    parameters.stamp = stamp;
    // Signing in again, as in another tab, changes the token under a page that is still open.
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
    if (token) parameters.csrfmiddlewaretoken = token[1];
  });

  // What went wrong stays on show until something goes right; nothing typed is touched.

  let trouble = "";

  function report(kind, text = "") {
    trouble = kind;
    $("#trouble").hidden = !kind;
    $("#trouble span").textContent = text;
    $("#trouble a").hidden = kind !== "signed-out";
  }

  function reportFailure({ status, responseText }, wasSending) {
    if (status === 401) report("signed-out", t("You are signed out. Nothing you typed is lost."));
    else if (status === 413) report("failed", responseText);
    else if (status === 429) report("failed", t("That was a lot in a short time. Wait a minute, then try again."));
    else if (status === 404) report("failed", t("This game isn’t open to you any more."));
    else if (status === 403) report("failed", t("That was refused. Reload the page and try again."));
    else if (wasSending && status) report("failed", t("The site failed: that may not have gone through. Try again."));
    else if (wasSending) report("failed", t("No connection: that may not have gone through. Try again."));
    else report("offline", t("Can’t reach the site. Still trying…"));
  }

  // Good news goes after a moment. A refusal stays until the game has moved on, if it has been
  // there long enough to read. The messages that came with the page go with the first move.
  let toastVersion = shown().version;
  const firstVersion = toastVersion;

  function expireToasts() {
    const toast = $("#toast > *");
    const isNew = toast && !toast.dataset.until;
    if (isNew) [toast.dataset.until, toastVersion] = [Date.now() + NOTICE_MS, shown().version];
    const hasMovedOn = shown().version !== toastVersion;
    if (toast?.matches(".success") && hasMovedOn) toast.remove();
    else if (toast?.matches(".success") || hasMovedOn) setTimeout(() => toast?.remove(), toast?.dataset.until - Date.now());
    if (shown().version === firstVersion) return;
    for (const message of document.querySelectorAll("main > p.notice[role]")) message.remove();
  }

  let wasPassing = Boolean($("#pass"));

  document.addEventListener("htmx:afterOnLoad", ({ detail }) => {
    if (detail.xhr.status !== 200) return;
    report("");
    if (detail.requestConfig.verb !== "get") stamp = newStamp();
    const yours = "turn" in shown();
    document.title = `${yours ? "● " : ""}${$("#status h1").textContent.trim()} · ${table.dataset.name} · ${$("[name=application-name]").content}`;
    const icon = yours ? table.dataset.turnIcon : table.dataset.icon;
    if ($("#favicon").getAttribute("href") !== icon) $("#favicon").href = icon;

    expireToasts();
    // Notes and private messages are covered when the time comes to pass the device.
    if ($("#pass") && !wasPassing) for (const each of table.querySelectorAll("#notes, .remarks details")) each.open = false;
    wasPassing = Boolean($("#pass"));
  });

  table.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    xhr.focus = shown().focus;
    requestConfig.triggeringEvent?.submitter?.classList.add("pressed");
    if (requestConfig.elt.id !== "refresher") markBusy(xhr);
    const fail = () => xhr.status !== 200 && reportFailure(xhr, requestConfig.verb !== "get");
    for (const ending of ["load", "error", "timeout"]) xhr.addEventListener(ending, fail);
  });

  let underWay = 0;

  function markBusy(xhr) {
    overtaken = true;
    underWay += 1;
    table.setAttribute("aria-busy", "true");
    tapGuard.hold();
    const greying = setTimeout(() => table.classList.add("slow"), SLOW_MS);
    xhr.addEventListener("loadend", () => {
      clearTimeout(greying);
      underWay -= 1;
      if (underWay) return;
      table.classList.remove("slow");
      table.removeAttribute("aria-busy");
      tapGuard.release();
      for (const control of table.querySelectorAll(".pressed")) control.classList.remove("pressed");
      if (awaited !== undefined) show(awaited);
    });
  }

  $("#toast").addEventListener("click", () => $("#toast").replaceChildren());

  // What follow.js finds out.

  table.addEventListener("follow:changed", () => trouble !== "signed-out" && refresh());
  table.addEventListener("follow:reached", () => trouble === "offline" && report(""));
  table.addEventListener("follow:lost", () => trouble || reportFailure({}, false));
  table.addEventListener("follow:woke", () => {
    if (trouble === "signed-out") refresh();
  });
})();
