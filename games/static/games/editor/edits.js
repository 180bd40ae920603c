// The changes that can be made to a map. Each takes place inside `draft.edit`.
const edits = (() => {
  const { limits } = settings;
  const EDGE = 40; // an island's middle stays this far inside the map
  const NEW_COAST_POINTS = 16;

  const isSamePair = (one, other) => one.includes(other[0]) && one.includes(other[1]);
  const laneBetween = (pair) => draft.map.lanes.find((lane) => isSamePair(lane, pair));
  const bendOf = (lane) => draft.map.bends.find((bend) => isSamePair(bend.lane, lane));
  const namesOf = ([one, other]) => ({ one: draft.island(one).name, other: draft.island(other).name });
  const randomOf = (items) => items[Math.floor(Math.random() * items.length)];

  const onSheet = (point, edge = 0) =>
    [draft.map.width, draft.map.height].map((side, axis) =>
      Math.round(geometry.clamp(point[axis], Math.min(edge, side / 2), Math.max(side - edge, side / 2))));

  function coastPointsLeft(island) {
    const others = draft.map.islands.filter((other) => other !== island);
    const used = others.reduce((sum, other) => sum + (other.coast?.length ?? 0), 0);
    return Math.min(limits.coastPoints, limits.allCoastPoints - used);
  }

  function giveCoast(island) {
    if (island.coast || coastPointsLeft(island) < NEW_COAST_POINTS) return;
    const size = Math.min(shapes.roomFor(island), draft.map.islands.length > 1 ? shapes.artScale() : Infinity);
    island.coast = Array.from({ length: NEW_COAST_POINTS }, (_, place) => {
      const angle = (2 * Math.PI * place) / NEW_COAST_POINTS;
      const reach = (0.88 + 0.24 * Math.random()) * size;
      return [Math.round(84 * reach * Math.cos(angle)), Math.round(72 * reach * Math.sin(angle))];
    });
  }

  // Games tidy up a map that has no coasts, so one that is changed by hand gets them.
  function keepPlaces() {
    if (!draft.map.islands.some((island) => island.coast)) draft.map.islands.forEach(giveCoast);
  }

  // One of the values that the map has fewest of, so that every roll and resource gets its share.
  function scarcest(key, values) {
    const count = (value) => draft.map.islands.filter((island) => island[key] === value).length;
    const fewest = Math.min(...values.map(count));
    return randomOf(values.filter((value) => count(value) === fewest));
  }

  function freeName(resource) {
    const taken = new Set(draft.map.islands.map((island) => island.name));
    const free = (names) => names.filter((name) => !taken.has(name));
    return randomOf(free(settings.names[resource])) ?? free(Object.values(settings.names).flat())[0];
  }

  function addIsland(point) {
    let count = draft.map.islands.length + 1;
    while (draft.island(`isle-${count}`)) count += 1;
    const resource = scarcest("resource", Object.keys(settings.names));
    const number = scarcest("number", [1, 2, 3, 4, 5, 6]);
    const [x, y] = onSheet(point, EDGE);
    const island = { id: `isle-${count}`, name: freeName(resource), x, y, number, resource };
    keepPlaces();
    draft.map.islands.push(island);
    giveCoast(island);
    return island;
  }

  function moveIsland(id, point) {
    const island = draft.island(id);
    keepPlaces();
    [island.x, island.y] = onSheet(point, EDGE);
  }

  function setCoast(island, outline, leastArea) {
    if (!geometry.isInside([island.x, island.y], outline)) {
      [island.x, island.y] = onSheet(geometry.heartOf(outline), EDGE);
    }
    island.coast = geometry.simplified(outline, coastPointsLeft(island), leastArea)
      .map((point) => geometry.minus(point, [island.x, island.y]));
  }

  function removeLanes(isDoomed) {
    draft.map.lanes = draft.map.lanes.filter((lane) => !isDoomed(lane));
    draft.map.bends = draft.map.bends.filter((bend) => !isDoomed(bend.lane));
  }

  function removeIsland(id) {
    const { map } = draft;
    map.islands = map.islands.filter((island) => island.id !== id);
    removeLanes((lane) => lane.includes(id));
    if (!map.diagonals?.length) return;
    map.diagonals = map.diagonals.filter((pair) => !pair.includes(id));
    if (!map.diagonals.length) delete map.diagonals; // so they are worked out again
  }

  function bend(lane, change) {
    if (!bendOf(lane)) draft.map.bends.push({ lane: [...lane], via: [] });
    change(bendOf(lane));
    draft.map.bends = draft.map.bends.filter(({ via, wraps }) => via.length || wraps);
  }

  // The map never gets too small for what is on it.
  function resize(size) {
    const { islands, bends } = draft.map;
    const needed = [[limits.leastSide, limits.leastSide], ...bends.flatMap(({ via }) => via)];
    for (const { x, y, coast = [] } of islands) {
      needed.push([x + EDGE, y + EDGE], ...coast.map((offset) => offset.map(Math.abs)));
    }
    const least = geometry.boxOf(needed)[1];
    [draft.map.width, draft.map.height] = size.map((side, axis) =>
      Math.ceil(Math.max(Math.min(side, limits.mostSide), least[axis])));
  }

  return {
    isSamePair, laneBetween, bendOf, namesOf, onSheet, coastPointsLeft,
    addIsland, moveIsland, setCoast, removeIsland, removeLanes, bend, resize,
  };
})();
