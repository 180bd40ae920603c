// With a mouse, a boat can be dragged to where it may sail. It does what the two clicks would.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const [table, frame] = [$("#table"), $("#map")];
  const DRAG_PIXELS = 10;

  const placeOf = (element) => Number(element?.closest('#map :is([id^="isle"], [id^="land"])')?.id.slice(4));
  const open = (focus) => table.dispatchEvent(new CustomEvent("sheet:wanted", { detail: `${new URLSearchParams(focus)}` }));

  let drag;
  let dropped = false;

  frame.addEventListener("pointerdown", ({ pointerType, button, target, x, y }) => {
    dropped = false;
    if (pointerType !== "mouse" || button || table.hasAttribute("aria-busy")) return;
    const from = placeOf(target);
    const { ids, islands } = prebuiltSheets.sent();
    const reach = islands?.[from]?.lit;
    drag = reach && !$("#status").dataset.focus.includes("show=plan") && { from, ids, reach, x, y };
  });

  const targetOf = (event) => [placeOf(document.elementFromPoint(event.x, event.y))].find((at) => drag.reach.includes(at));

  // Ahead of zoom.js, which would pan the map.
  addEventListener("pointermove", (event) => {
    if (!drag) return;
    if (!event.buttons) return end();
    event.stopPropagation();
    if (!drag.boat) {
      if (Math.hypot(event.x - drag.x, event.y - drag.y) < DRAG_PIXELS) return;
      open({ island: drag.ids[drag.from] });
      table.insertAdjacentHTML("beforeend", '<svg class="art towed" aria-hidden="true"><use href="#art-boat"/></svg>');
      drag.boat = table.lastElementChild;
    }
    drag.boat.style.translate = `${event.x}px ${event.y}px`;
    const to = targetOf(event);
    if (to !== drag.to) prebuiltSheets.drawArrows(to === undefined ? {} : prebuiltSheets.course(drag.from, to));
    drag.to = to;
  }, true);

  function end() {
    if (drag?.boat) prebuiltSheets.drawArrows({});
    drag?.boat?.remove();
    dropped = Boolean(drag?.boat);
    drag = null;
  }

  addEventListener("pointerup", () => {
    const { from, to, ids } = drag || {};
    end();
    if (to === undefined) return;
    open({ island: ids[to], boat: ids[from] });
    // With armies to take or leave, the sheet asks.
    const ways = document.querySelectorAll("#sheet .voyage button");
    if (ways.length === 1) ways[0].click();
  });

  addEventListener("keydown", ({ key }) => key === "Escape" && end(), true);
  frame.addEventListener("click", (event) => {
    if (!dropped || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
