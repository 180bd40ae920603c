// The tools' buttons, and the fields for the map and for whatever is selected.
(() => {
  const on = (id, type, action) => byId(id).addEventListener(type, ({ target }) => action(target));
  const chosenIsland = () => draft.island(tools.selected?.island);
  const chosenLane = () => tools.selected?.lane;
  const tick = (name, value) => (document.querySelector(`[name="${name}"][value="${value}"]`).checked = true);

  function fill(id, value) {
    if (byId(id).value !== String(value)) byId(id).value = value;
  }

  function hint() {
    if (tools.warning) return tools.warning;
    if (tools.current === "coasts") {
      if (tools.sketch.length) return t("Go all the way round, and end where you began.");
      return t("Draw around an island, or in open sea for a new one.");
    }
    if (tools.current === "islands") return t("Tap the sea to add an island. Drag an island to move it.");
    if (chosenIsland()) return t("Now tap the island to join to {name}.", chosenIsland());
    if (chosenLane()) return t("Drag the lane to bend it, or tap two more islands.");
    return t("Tap two islands to join them. Tap a lane to change it.");
  }

  function showSelected() {
    const [island, lane] = [tools.current !== "lanes" && chosenIsland(), chosenLane()];
    tick("tool", tools.current);
    byId("canvas").dataset.tool = tools.current;
    if (byId("hint").textContent !== hint()) byId("hint").textContent = hint();
    byId("hint").classList.toggle("warned", Boolean(tools.warning));
    byId("island-fields").hidden = !island;
    byId("lane-fields").hidden = !lane;
    byId("coast-fields").hidden = tools.current !== "coasts" || !tools.sketch.length;
    if (island) {
      fill("island-name", island.name);
      tick("number", island.number);
      tick("resource", island.resource);
    }
    if (lane) {
      byId("lane-name").textContent = t("Lane from {one} to {other}", edits.namesOf(lane));
      byId("wraps").checked = Boolean(edits.bendOf(lane)?.wraps);
      byId("straighten").hidden = !edits.bendOf(lane)?.via.length;
    }
  }

  function showMap() {
    fill("map-name", draft.map.name);
    fill("map-width", draft.map.width);
    fill("map-height", draft.map.height);
    byId("undo").setAttribute("aria-disabled", !draft.canUndo());
    byId("redo").setAttribute("aria-disabled", !draft.canRedo());
    byId("not-kept").hidden = draft.isKept;
  }

  // The button that was pressed is gone, so the keyboard goes back to the map.
  const thenToMap = (action) => () => {
    action();
    byId("canvas").focus({ preventScroll: true });
  };

  on("tools", "change", ({ value }) => tools.choose(value));
  on("undo", "click", draft.undo);
  on("redo", "click", draft.redo);
  on("island-name", "input", ({ value }) =>
    draft.edit(() => (chosenIsland().name = value), `name of ${tools.selected.island}`));
  on("numbers", "change", ({ value }) => draft.edit(() => (chosenIsland().number = Number(value))));
  on("resources", "change", ({ value }) => draft.edit(() => (chosenIsland().resource = value)));
  on("remove-island", "click", thenToMap(tools.removeSelected));
  on("remove-lane", "click", thenToMap(tools.removeSelected));
  on("wraps", "change", ({ checked }) =>
    draft.edit(() => edits.bend(chosenLane(), (bend) => Object.assign(bend, { wraps: checked, via: [] }))));
  on("straighten", "click", thenToMap(() => draft.edit(() => edits.bend(chosenLane(), (bend) => (bend.via = [])))));
  on("close-coast", "click", thenToMap(tools.closeCoast));
  on("drop-coast", "click", thenToMap(() => tools.select(null)));
  on("map-name", "input", ({ value }) => draft.edit((map) => (map.name = value), "name of the map"));
  on("map-size", "change", () => {
    draft.edit(() => edits.resize(["map-width", "map-height"].map((id) => Number(byId(id).value))));
    showMap(); // also when the size couldn't change
  });

  document.addEventListener("editor:selected", showSelected);
  document.addEventListener("editor:changed", showMap);
})();
