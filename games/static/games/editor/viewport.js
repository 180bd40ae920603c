// Which part of the map shows: panning and zooming.
const viewport = (() => {
  const svg = byId("canvas");
  const frame = svg.parentElement;
  const NARROWEST = 350; // units of the map across the frame, when zoomed right in
  let [zoom, middle] = [1, [0, 0]];

  const fit = () => Math.min(frame.clientWidth / draft.map.width, frame.clientHeight / draft.map.height);
  const scale = () => fit() * zoom; // pixels to a unit
  const seen = () => [frame.clientWidth / scale(), frame.clientHeight / scale()];

  function show() {
    if (!frame.clientWidth) return;
    zoom = geometry.clamp(zoom, 1, Math.max(2, frame.clientWidth / NARROWEST / fit()));
    const size = seen();
    middle = [draft.map.width, draft.map.height].map((side, axis) => {
      const half = Math.min(size[axis], side) / 2;
      return geometry.clamp(middle[axis], half, side - half);
    });
    svg.setAttribute("viewBox", [middle[0] - size[0] / 2, middle[1] - size[1] / 2, ...size].join(" "));
    svg.style.setProperty("--units", 1 / scale());
  }

  function pointAt([x, y]) {
    const { left, top, width, height } = svg.getBoundingClientRect();
    return [middle[0] + (x - left - width / 2) / scale(), middle[1] + (y - top - height / 2) / scale()];
  }

  function pan([across, down]) {
    middle = [middle[0] - across / scale(), middle[1] - down / scale()];
    show();
  }

  // The point `about` stays where it is on the screen.
  function zoomBy(factor, about = middle) {
    const [before, offset] = [zoom, geometry.minus(middle, about)];
    zoom *= factor;
    show();
    middle = about.map((value, axis) => value + (offset[axis] * before) / zoom);
    show();
  }

  function reveal(point) {
    const room = seen().map((side) => side * 0.4);
    middle = point.map((value, axis) => geometry.clamp(middle[axis], value - room[axis], value + room[axis]));
    show();
  }

  new ResizeObserver(show).observe(frame);
  document.addEventListener("editor:changed", () => draft.isDragging() || show());
  byId("zoom-in").addEventListener("click", () => zoomBy(1.5));
  byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.5));
  return { scale, pointAt, pan, zoomBy, reveal, showAll: () => zoomBy(1 / zoom) };
})();
