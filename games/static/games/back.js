// Back closes a sheet. However many are opened, they share one entry in the history.
(() => {
  const table = document.querySelector("#table");
  const open = () => document.querySelector("#status").dataset.focus;
  // On a shared device, a reload would otherwise open the sheet for another seat.
  const seat = "as" in table.dataset ? `as=${table.dataset.as}&` : "";
  const address = (focus) => (table.dataset.page + seat + focus).replace(/[?&]$/, "");

  let sheet = history.state?.sheet; // undefined on any other entry, and empty once it is closed
  let noted = sheet ?? "";

  // A closed sheet's entry is left, to be skipped: going back by script would scroll the page,
  // and could overtake the player's next tap.
  function note() {
    if (open() === noted) return;
    noted = open();
    const isNew = sheet === undefined;
    if (isNew && !noted) return;
    try {
      if (isNew) history.replaceState({ bare: true }, "", address(""));
      history[isNew ? "pushState" : "replaceState"]({ sheet: open() }, "", address(open()));
      sheet = open();
    } catch {
      // Safari allows only so many changes in a few seconds.
    }
  }

  addEventListener("popstate", ({ state }) => {
    const left = sheet;
    sheet = state?.sheet;
    if (state?.bare && left !== undefined && !open()) history.back();
    else if (state && open() !== (sheet ?? "")) table.dispatchEvent(new CustomEvent("sheet:wanted", { detail: sheet ?? "" }));
  });

  // Writing to the history holds a frame up. Only a new entry can't wait, or Back would leave the page.
  const noteSoon = () => (sheet === undefined ? note() : afterPaint(note));
  table.addEventListener("sheet:shown", noteSoon);
  document.addEventListener("htmx:afterOnLoad", noteSoon);
  note();
})();
