// What a tap and a drag do with each tool, and what is selected.
const tools = (() => {
  const { limits } = settings;
  const FINGER_PIXELS = 18;
  const ISLAND_RADIUS = 70;
  const LEAST_COAST = 40; // across; anything smaller was a slip of the finger
  const MOST_STROKE = 1000; // points of a freehand line before it is simplified

  // `selected` is { island: id } or { lane: [id, id] }. `sketch` is a line that is being drawn.
  const self = { current: "islands", selected: null, sketch: [], warning: "" };
  const finger = () => FINGER_PIXELS / viewport.scale();

  function show(changes) {
    Object.assign(self, { warning: "" }, changes);
    announce("editor:selected");
  }

  const warn = (warning) => show({ sketch: [], warning });
  const tooManyIslands = (count) =>
    t("A map can have at most {count} island.", "A map can have at most {count} islands.", { count });
  const tooManyLanes = (count) =>
    t("A map can have at most {count} lane.", "A map can have at most {count} lanes.", { count });
  const tooMuchCoast = (count) => t(
    "A map’s coasts can have {count} corner in all. Draw another coast more simply first.",
    "A map’s coasts can have {count} corners in all. Draw another coast more simply first.",
    { count },
  );
  self.select = (selected) => show({ selected, sketch: [] });
  self.choose = (current) => show({ current, selected: null, sketch: [] });

  self.islandAt = (point) => {
    const away = (island) => geometry.distance(point, [island.x, island.y]);
    const reach = Math.max(ISLAND_RADIUS * shapes.artScale(), finger());
    const covers = (island) => geometry.isInside(point, shapes.outline(island));
    return geometry.least(draft.map.islands, away, reach) ?? geometry.least(draft.map.islands.filter(covers), away);
  };

  self.laneAt = (point) =>
    geometry.least(draft.map.lanes, (lane) => shapes.fromLane(point, lane), finger());

  self.removeSelected = () => {
    const { island, lane } = self.selected ?? {};
    if (island) draft.edit(() => edits.removeIsland(island));
    if (lane) draft.edit(() => edits.removeLanes((other) => edits.isSamePair(lane, other)));
  };

  self.join = (lane) => {
    if (!edits.laneBetween(lane)) {
      if (draft.map.lanes.length >= limits.lanes) return warn(tooManyLanes(limits.lanes));
      draft.edit((map) => map.lanes.push(lane));
    }
    self.select({ lane });
  };

  const isFull = () => draft.map.islands.length >= limits.islands;

  function tapForIslands(point) {
    let island = self.islandAt(point);
    if (!island && geometry.distance(point, edits.onSheet(point)) > finger()) return self.select(null);
    if (!island && isFull()) return warn(tooManyIslands(limits.islands));
    if (!island) draft.edit(() => (island = edits.addIsland(point)));
    self.select({ island: island.id });
  }

  function dragIsland(start) {
    const island = self.islandAt(start);
    if (!island) return null;
    const grip = geometry.minus([island.x, island.y], start);
    self.select({ island: island.id });
    return editing((point) => draft.island(island.id) && edits.moveIsland(island.id, geometry.plus(point, grip)));
  }

  function editing(change) {
    const gesture = {};
    return {
      move: (point) => draft.edit(() => change(point), gesture),
      end: draft.endDrag,
      cancel: () => draft.cancel(gesture),
    };
  }

  function tapForLanes(point) {
    const [first, island, lane] = [self.selected?.island, self.islandAt(point), self.laneAt(point)];
    if (!island) self.select(lane ? { lane } : null);
    else if (first && first !== island.id) self.join([first, island.id]);
    else self.select(first ? null : { island: island.id });
  }

  function dragForLanes(start) {
    const chosen = self.selected?.lane;
    const isOnHandle = chosen && edits.bendOf(chosen)?.via.some((via) => geometry.distance(via, start) < finger());
    if (isOnHandle) return dragBend(chosen, start);
    const [island, lane] = [self.islandAt(start), self.laneAt(start)];
    if (!island) return lane && dragBend(lane, start);
    self.select({ island: island.id });
    return {
      move: (point) => show({ sketch: [[island.x, island.y], point] }),
      end(point) {
        const other = self.islandAt(point);
        if (other && other.id !== island.id) self.join([island.id, other.id]);
        else self.select(other ? { island: island.id } : null); // a shaky tap is still a tap
      },
      cancel: () => self.select(null),
    };
  }

  // Moves the bend that is under the finger, or else adds one there.
  function dragBend(lane, start) {
    const via = [...(edits.bendOf(lane)?.via ?? [])];
    const reach = via.length < limits.bendPoints ? 1.5 * finger() : Infinity;
    const moved = geometry.least(via.keys(), (place) => geometry.distance(via[place], start), reach);
    const place = moved ?? shapes.placeForBend(lane, start);
    if (moved === undefined) via.splice(place, 0, start);
    self.select({ lane });
    return editing((point) => {
      via[place] = edits.onSheet(point);
      if (edits.laneBetween(lane)) edits.bend(lane, (bend) => (bend.via = via));
    });
  }

  // The coast goes to the island that it rings, or else the one that it mostly covers, or a new one.
  self.closeCoast = () => {
    const outline = self.sketch;
    const heart = outline.length >= 3 && geometry.heartOf(outline);
    if (!heart || geometry.distance(...geometry.boxOf(outline)) < LEAST_COAST * shapes.artScale()) {
      return warn(t("That is too small for a coast. Draw a ring around some land."));
    }
    const ringed = draft.map.islands.filter(({ x, y }) => geometry.isInside([x, y], outline));
    let island = geometry.least(ringed, ({ x, y }) => geometry.distance([x, y], heart)) ?? self.islandAt(heart);
    if (!island && isFull()) return warn(tooManyIslands(limits.islands));
    if (edits.coastPointsLeft(island) < 3) return warn(tooMuchCoast(limits.allCoastPoints));
    draft.edit(() => edits.setCoast((island ??= edits.addIsland(heart)), outline, 6 / viewport.scale() ** 2));
    self.select({ island: island.id });
  };

  function tapForCoasts(point) {
    const isBack = self.sketch.length >= 3 && geometry.distance(point, self.sketch[0]) < finger() * 0.8;
    if (isBack) self.closeCoast();
    else show({ selected: null, sketch: [...self.sketch, edits.onSheet(point)] });
  }

  function dragCoast(start) {
    const before = self.sketch;
    let sketch = [...before, edits.onSheet(start)];
    return {
      move(point) {
        if (geometry.distance(point, sketch.at(-1)) * viewport.scale() < 2) return;
        if (sketch.length >= MOST_STROKE) sketch = sketch.filter((_, place) => place % 2 === 0);
        sketch.push(edits.onSheet(point));
        show({ sketch });
      },
      end: () => before.length || self.closeCoast(), // corner by corner, it goes on until it is closed
      cancel: () => show({ sketch: before }),
    };
  }

  self.tap = (point) => ({ islands: tapForIslands, lanes: tapForLanes, coasts: tapForCoasts })[self.current](point);
  // Gives { move, end, cancel }, or nothing if there is nothing to drag there.
  self.drag = (point) => ({ islands: dragIsland, lanes: dragForLanes, coasts: dragCoast })[self.current](point);

  document.addEventListener("editor:changed", () => {
    const { island, lane } = self.selected ?? {};
    if ((island && !draft.island(island)) || (lane && !edits.laneBetween(lane))) self.selected = null;
    show({});
  });
  return self;
})();
