// A reply replaces much of the game page. This carries focus and unfinished input across it.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const openSheet = () => $("#status").dataset.focus;

  const CLEARANCE = 8; // pixels between an island and a sheet
  const FIELDS = "#sheet select, #sheet input:not([type=hidden])";
  const stateOf = (field) => (/checkbox|radio/.test(field.type) ? "checked" : "value");

  // Enough to know an element again once it has been drawn anew.
  const likeness = (element) =>
    element.id ||
    ["name", "value", "href", "formaction"].map((name) => element.getAttribute(name)).join() + element.tagName;

  let before;
  let opener;

  function remember() {
    before = {
      active: document.activeElement,
      inSheet: $("#sheet")?.contains(document.activeElement),
      sheet: openSheet(),
      wasPlaying: Boolean($(".dock")),
      scrolled: $("#sheet")?.scrollTop,
      fields: new Map(all(FIELDS).map((field) => [likeness(field), field[stateOf(field)]])),
    };
  }

  document.addEventListener("htmx:beforeOnLoad", remember);
  $("#table").addEventListener("sheet:coming", remember);
  $("#table").addEventListener("sheet:shown", () => restore(false));

  document.addEventListener("htmx:afterOnLoad", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status !== 200) return;
    if (!xhr.getResponseHeader("X-Refused")) {
      if (requestConfig.elt.id === "say") forgetSent(requestConfig.parameters.text);
      if (requestConfig.elt.id === "notes-form") showSaved(requestConfig.parameters.notes);
    }
    restore(requestConfig.verb !== "get");
  });

  function restore(wasSent) {
    const sameSheet = before.sheet === openSheet();
    if (sameSheet && $("#sheet")) restoreSheet();
    const { active } = before;
    const twinOf = (element) =>
      all("#table :is(a, button, input, select, summary, [tabindex])").find(
        (other) => likeness(other) === likeness(element) && other.getClientRects().length,
      );
    if (!sameSheet && $("#sheet")) {
      if (!before.inSheet) opener = active;
      // Beside the map a sheet may be out of view; on a phone it is fixed, and nothing moves.
      $("#sheet").focus({ preventScroll: getComputedStyle($(".tray")).position === "fixed" });
    } else if (!active.isConnected) {
      const wasClosed = before.inSheet && !sameSheet && !wasSent && opener;
      const next = (wasClosed ? twinOf(opener) : twinOf(active)) ?? $("#sheet") ?? $("#play");
      next.focus({ preventScroll: true });
    }
    // The buttons that end a player's game are at the foot of the page, and the result is at its top.
    if (wasSent && before.wasPlaying && !$(".dock")) scrollTo(0, 0);
    if ($("#sheet") && (wasSent || !sameSheet)) revealMarks();
  }

  // Scrolls only if what the sheet is about would be hidden. The island that it speaks of comes
  // first; for the others that it lights, the page goes no further than the map's top.
  function revealMarks() {
    const boxOf = (element) => element.getBoundingClientRect();
    const selected = $("#map .selected");
    if (selected) {
      const [island, frame] = [boxOf(selected), boxOf($("#map"))];
      const beyond = (near, far) => Math.min(0, island[near] - frame[near]) || Math.max(0, island[far] - frame[far]);
      $("#map").scrollBy(beyond("left", "right"), beyond("top", "bottom"));
    }
    const marked = all("#map :is(.selected, .option)").map(boxOf);
    if (!marked.length || getComputedStyle($(".tray")).position !== "fixed") return;
    const [map, edge] = [boxOf($("#map")), boxOf($(".tray")).top - CLEARANCE];
    const covered = Math.min(map.bottom, Math.max(...marked.map((box) => box.bottom))) - edge;
    const above = marked.some((box) => box.top < -box.height / 4) && map.top < 0;
    const wanted = above ? map.top : Math.max(0, Math.min(covered, map.top));
    scrollBy(0, selected ? Math.max(wanted, Math.ceil(boxOf(selected).bottom - edge)) : wanted);
  }

  if ($("#sheet")) addEventListener("load", revealMarks);

  function restoreSheet() {
    for (const field of all(FIELDS)) {
      const kept = before.fields.get(likeness(field));
      if (kept === undefined) continue;
      field[stateOf(field)] = kept;
      // A choice that is no longer on offer stays, for the server to refuse: no other is sent in its place.
      if (field.selectedIndex === -1) {
        field.add(new Option(kept, kept, false, true));
        field.disabled = false;
      }
      if (field.checked) field.closest("label")?.removeAttribute("hidden");
    }
    if (before.scrolled) $("#sheet").scrollTop = before.scrolled;
  }

  // Unsent chat outlives a reload or a trip through the sign-in page. Unsaved notes outlive the tab too.

  const prefix = `${location.pathname} ${$("#table").className.match(/seat-\d/)}`;
  const [chat, to, notes] = [$("#chat-text"), $("#chat-to"), $("#notes-text")];
  const MOST_ROWS = 12;
  const CHAT_KEY = `${prefix} chat-text`;
  // Each page has a draft of its own, so two tabs never write over each other.
  const NOTES_KEY = `${prefix} notes ${Date.now()} ${Math.random()}`;
  // Other pages' drafts stay theirs until this one edits or saves them: their tab may still be open.
  const found = new Map();
  const savedNotes = () => $("#notes-before").value;

  function withStorage(action) {
    try {
      action();
    } catch {
      // Storage is off or full. The text still stays for as long as the page does.
    }
  }

  const keepChat = () => withStorage(() => sessionStorage.setItem(CHAT_KEY, JSON.stringify([to?.value ?? "", chat.value])));

  // Words for one player never come back addressed to everyone, even if that player has left.
  function restoreChat([reader, text]) {
    if ((reader && !to) || (chat.value && !text)) return;
    chat.value = text;
    if (!to) return;
    to.value = reader;
    if (to.selectedIndex === -1 && text) to.add(new Option(t("A player who has left"), reader, false, true));
    else if (to.selectedIndex === -1) to.value = "";
    to.dispatchEvent(new Event("change"));
  }

  const keepNotes = () =>
    withStorage(() => {
      for (const [key, draft] of found) if (localStorage.getItem(key) === draft) localStorage.removeItem(key);
      if (notes.value.trim() === savedNotes()) localStorage.removeItem(NOTES_KEY);
      else localStorage.setItem(NOTES_KEY, JSON.stringify([savedNotes(), notes.value]));
    });

  function forgetSent(text) {
    if (chat.value.startsWith(text)) chat.value = chat.value.slice(text.length);
    keepChat();
  }

  // As games/play/chat.py joins two versions, with `typed` having begun as `base`.
  function bothVersions(saved, typed, base) {
    const holds = (longer, shorter) => !shorter.trim() || `\n${longer}\n`.includes(`\n${shorter.trim()}\n`);
    if (saved === base.trim()) return typed;
    if (typed === base || holds(saved, typed)) return saved;
    return holds(typed, saved) ? typed : `${saved}\n\n${typed}`;
  }

  // What was saved may hold another tab's version, and more may have been typed since sending.
  function showSaved(sent) {
    notes.value = bothVersions(savedNotes(), notes.value, sent);
    keepNotes();
    fitNotes();
  }

  // Or a version that was joined on below would look lost.
  const fitNotes = () => (notes.rows = Math.min(MOST_ROWS, Math.max(notes.rows, notes.value.split("\n").length)));

  chat?.addEventListener("input", keepChat);
  to?.addEventListener("change", keepChat);
  notes?.addEventListener("input", keepNotes);
  withStorage(() => chat && CHAT_KEY in sessionStorage && restoreChat(JSON.parse(sessionStorage.getItem(CHAT_KEY))));
  withStorage(() => {
    const drafts = Object.keys(localStorage).filter((key) => notes && key.startsWith(`${prefix} notes `));
    for (const key of drafts.sort()) {
      found.set(key, localStorage.getItem(key));
      const [base, typed] = JSON.parse(found.get(key));
      notes.value = bothVersions(notes.value, typed, base);
      if (!("as" in $("#table").dataset)) $("#notes").open = true;
    }
    if (found.size && notes.value.trim() === savedNotes()) keepNotes();
  });
  if (notes) fitNotes();
})();
