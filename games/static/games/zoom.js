// Zooms the map by pinch, by Ctrl and the wheel, or by its button. Panning is the frame's own
// scrolling, and the frame is never replaced, so both outlast a move.
(() => {
  const frame = document.querySelector("#map");
  const button = document.querySelector("#zoom");
  const board = () => frame.firstElementChild;

  const { width, height } = board().viewBox.baseVal;
  const leastLegible = board().width.baseVal.value / width;
  const COMFORTABLE = 0.36; // pixels to a unit of the picture
  const CLOSE_UP = 0.8;
  const DRAG_PIXELS = 6;

  const fit = () => Math.min(frame.offsetWidth / width, frame.offsetHeight / height);
  const closest = () => Math.max(CLOSE_UP, 2 * fit());
  let zoom = leastLegible > fit() ? COMFORTABLE / fit() : 1; // 1 shows the whole map

  function draw() {
    button.setAttribute("aria-pressed", zoom > 1);
    // The styles fit a small map by themselves, and a new size would lay all of it out again.
    if (!frame.classList.toggle("zoomed", zoom > 1 || leastLegible > fit())) return;
    frame.style.setProperty("--map-width", `${Math.floor(width * fit() * zoom)}px`);
    frame.style.setProperty("--map-height", `${Math.floor(height * fit() * zoom)}px`);
  }

  // Keeps the point of the map that lies under (x, y) where it is.
  function zoomTo(wanted, x, y) {
    const was = board().getBoundingClientRect();
    zoom = Math.min(Math.max(wanted, 1), (1.5 * closest()) / fit());
    draw();
    const now = board().getBoundingClientRect();
    frame.scrollLeft += now.left + ((x - was.left) * now.width) / was.width - x;
    frame.scrollTop += now.top + ((y - was.top) * now.height) / was.height - y;
  }

  const middleOf = (element) => {
    const box = element.getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2];
  };

  function centre(element) {
    if (!element) return;
    const [[x, y], [middleX, middleY]] = [middleOf(element), middleOf(frame)];
    frame.scrollBy(x - middleX, y - middleY);
  }

  const seat = document.querySelector("#table").className.match(/seat-\d/);
  const home = () => frame.querySelector(".selected") ?? (seat && frame.querySelector(`.isle.${seat[0]}`));

  // With no island to start at, a hand-drawn map is easier to take in whole.
  if (!home() && frame.querySelector(".scenery")) zoom = 1;

  button.hidden = false;
  button.addEventListener("click", () => {
    zoomTo(zoom > 1 ? 1 : closest() / fit(), ...middleOf(frame));
    centre(home());
  });

  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(zoom * Math.exp(-event.deltaY / 300), event.clientX, event.clientY);
  }, { passive: false });

  let pinch;
  const spread = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

  frame.addEventListener("touchstart", ({ touches }) => {
    pinch = touches.length === 2 && zoom / spread(touches);
  }, { passive: true });

  frame.addEventListener("touchmove", (event) => {
    if (!pinch || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [one, other] = event.touches;
    zoomTo(pinch * spread(event.touches), (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
  }, { passive: false });

  let dragged = 0;
  frame.addEventListener("dragstart", (event) => event.preventDefault());
  frame.addEventListener("pointerdown", () => (dragged = 0));
  frame.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType !== "mouse" || buttons !== 1 || zoom === 1) return;
    dragged += Math.hypot(movementX, movementY);
    frame.scrollBy(-movementX, -movementY);
  });
  frame.addEventListener("click", (event) => {
    if (dragged < DRAG_PIXELS) return;
    dragged = 0;
    event.preventDefault();
    event.stopPropagation();
  });

  // Drawing can take a scroll bar away, which changes the content box but not this one.
  new ResizeObserver(draw).observe(frame, { box: "border-box" });
  draw();
  if (zoom > 1) centre(home());
})();
