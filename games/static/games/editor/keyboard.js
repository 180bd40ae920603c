// The keyboard's way to draw: a cursor that the arrows move, and that taps like a finger.
(() => {
  const svg = byId("canvas");
  const STEP_PIXELS = 16;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const TOOLS = { i: "islands", l: "lanes", c: "coasts" };
  let cursor = [draft.map.width / 2, draft.map.height / 2];
  let drag; // while Shift is held

  const say = (text) => (byId("spoken").textContent = text);

  function moveTo(point) {
    cursor = edits.onSheet(point);
    byId("cursor").setAttribute("transform", `translate(${cursor})`);
    viewport.reveal(cursor);
    say(whatIsAt(cursor));
  }

  function whatIsAt(point) {
    const [island, lane] = [tools.islandAt(point), tools.laneAt(point)];
    const [across, down] = point;
    // Translators: An island, what it pays, and the roll that it pays on.
    if (island) return t("{name}, {resource} on {number}", { ...island, resource: settings.resources[island.resource] });
    if (lane) return t("Lane from {one} to {other}", edits.namesOf(lane));
    // Translators: The cursor is on the sea, at these coordinates.
    return t("Sea, {across} across and {down} down", { across, down });
  }

  function drop() {
    drag?.end(cursor);
    drag = null;
  }

  function stepBy(direction, isDragging) {
    if (isDragging) drag ??= tools.drag(cursor);
    moveTo(cursor.map((value, axis) => value + (direction[axis] * STEP_PIXELS) / viewport.scale()));
    drag?.move(cursor);
  }

  function jump(by) {
    const { islands } = draft.map;
    const here = islands.indexOf(tools.islandAt(cursor));
    const next = islands.at((Math.max(here, by < 0 ? 0 : -1) + by) % islands.length);
    if (next) moveTo([next.x, next.y]);
  }

  const ACTIONS = {
    Enter: () => tools.tap(cursor),
    " ": () => tools.tap(cursor),
    Escape: () => tools.select(null),
    Delete: tools.removeSelected,
    Backspace: tools.removeSelected,
    n: () => jump(1),
    p: () => jump(-1),
    "+": () => viewport.zoomBy(1.5, cursor),
    "=": () => viewport.zoomBy(1.5, cursor),
    "-": () => viewport.zoomBy(1 / 1.5, cursor),
  };

  svg.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!(key in ARROWS && event.shiftKey)) drop();
    if (key in ARROWS) stepBy(ARROWS[key], event.shiftKey);
    else if (key in TOOLS) tools.choose(TOOLS[key]);
    else if (key in ACTIONS) ACTIONS[key]();
    else return;
    event.preventDefault();
    if (key in ARROWS || key === "n" || key === "p") svg.classList.add("by-keys");
  });

  svg.addEventListener("keyup", ({ key }) => key === "Shift" && drop());
  svg.addEventListener("blur", drop);
  svg.addEventListener("focus", () => svg.matches(":focus-visible") && moveTo(cursor));
  svg.addEventListener("pointerdown", () => svg.classList.remove("by-keys"));
  byId("cursor").setAttribute("transform", `translate(${cursor})`);

  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.target.matches("[type=text], [type=number]")) return;
    if (key === "y" || (key === "z" && event.shiftKey)) draft.redo();
    else if (key === "z") draft.undo();
    else return;
    event.preventDefault();
  });
})();
