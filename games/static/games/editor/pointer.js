// Turns fingers and the mouse into taps and drags for the tools, and into pans and zooms.
(() => {
  const svg = byId("canvas");
  const DRAG_PIXELS = 7;
  const down = new Map(); // where each finger is on the screen
  let press; // of one finger: where it began, and the tool's drag once it has moved

  const placeOf = (event) => [event.clientX, event.clientY];

  function abandon() {
    press?.drag?.cancel();
    press = null;
  }

  function pinch(before, now, other) {
    viewport.pan(geometry.minus(now, before).map((pixels) => pixels / 2));
    const factor = geometry.distance(now, other) / (geometry.distance(before, other) || 1);
    viewport.zoomBy(factor || 1, viewport.pointAt(geometry.between(now, other)));
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    svg.setPointerCapture(event.pointerId);
    down.set(event.pointerId, placeOf(event));
    abandon();
    if (down.size === 1 && event.button === 0) press = { start: placeOf(event) };
  });

  svg.addEventListener("pointermove", (event) => {
    const [before, now] = [down.get(event.pointerId), placeOf(event)];
    if (!before) return;
    down.set(event.pointerId, now);
    const other = [...down].find(([id]) => id !== event.pointerId);
    if (other) return pinch(before, now, other[1]);
    if (press && !press.drag) {
      if (geometry.distance(press.start, now) < DRAG_PIXELS) return;
      press.drag = tools.drag(viewport.pointAt(press.start));
      if (!press.drag) press = null; // the tool has no use for it, so it pans
    }
    if (press) press.drag.move(viewport.pointAt(now));
    else viewport.pan(geometry.minus(now, before));
  });

  svg.addEventListener("pointerup", (event) => {
    const point = viewport.pointAt(placeOf(event));
    down.delete(event.pointerId);
    if (press?.drag) press.drag.end(point);
    else if (press) tools.tap(point);
    press = null;
  });

  svg.addEventListener("pointercancel", (event) => {
    down.delete(event.pointerId);
    abandon();
  });

  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    const notches = event.deltaY / (event.ctrlKey ? 20 : 100); // a touchpad's pinch holds Ctrl
    viewport.zoomBy(1.2 ** -geometry.clamp(notches, -2, 2), viewport.pointAt(placeOf(event)));
  }, { passive: false });
})();
