// Where games draw coasts and lanes, and how large the artwork is. It follows games/drawing/.
const shapes = (() => {
  const { plus, between, distance, least, fromLine, boxOf } = geometry;
  const SPACING = settings.artwork.spacing; // of the nearest two islands, in the artwork's units
  const [LEAST_SIDE, MOST_SIDE] = settings.artwork.sides;
  const [COAST_CORNER, LANE_CORNER] = [18, 70];
  const PIECES = 66; // how far an island's pieces reach from its middle
  const STOCK_COAST = [[80, 0], [56, 50], [0, 70], [-56, 50], [-80, 0], [-56, -50], [0, -70], [56, -50]];
  let scale = 1; // the map's units for each of the artwork's

  const middleOf = ({ x, y }) => [x, y];
  const towards = (start, end, length, most = 0.5) =>
    between(start, end, Math.min(length / (distance(start, end) || 1), most));
  const inArt = (point) => point.map((value) => Math.round(value / scale));
  const nearestTo = (island) =>
    Math.min(...draft.map.islands.map((other) => (other === island ? Infinity : distance(middleOf(island), middleOf(other)))));

  const coastOf = (island) => island.coast ?? STOCK_COAST.map((offset) => offset.map((value) => value * scale));
  const outline = (island) => coastOf(island).map((offset) => plus(offset, middleOf(island)));

  function rounded(line, radius) {
    const corners = line.slice(1, -1).map((corner, place) => {
      const [start, end] = [line[place], line[place + 2]].map((other) => towards(corner, other, radius * scale));
      return `L${inArt(start)}Q${inArt(corner)} ${inArt(end)}`;
    });
    return `M${inArt(line[0])}${corners.join("")}L${inArt(line.at(-1))}`;
  }

  function coastPath(island) {
    const corners = coastOf(island);
    const start = between(corners.at(-1), corners[0]);
    return `${rounded([start, ...corners, start], COAST_CORNER)}Z`;
  }

  // The lane as one line, or as two if it wraps. Its longest step is then the one over the edge.
  function linesOf(lane) {
    const { via = [], wraps, lane: ends = lane } = edits.bendOf(lane) ?? {};
    const [start, end] = ends.map((id) => middleOf(draft.island(id)));
    const points = [start, ...via, end];
    if (!wraps) return [points];
    const axis = Math.abs(start[0] - end[0]) > Math.abs(start[1] - end[1]) ? 0 : 1;
    const cut = 1 + least(points.slice(1).keys(), (step) => -Math.abs(points[step + 1][axis] - points[step][axis]));
    const [one, other] = [points[cut - 1], points[cut]];
    const edges = [0, axis ? draft.map.height : draft.map.width];
    if (one[axis] >= other[axis]) edges.reverse();
    const [before, after] = [Math.abs(edges[0] - one[axis]), Math.abs(edges[1] - other[axis])];
    const along = between(one, other, before / (before + after || 1))[1 - axis];
    const [out, back] = edges.map((edge) => (axis ? [along, edge] : [edge, along]));
    return [[...points.slice(0, cut), out], [back, ...points.slice(cut)]];
  }

  function lanePath(lane) {
    const lines = linesOf(lane);
    const [first, last] = [lines[0], lines.at(-1)];
    const ends = [towards(first[0], first[1], PIECES * scale, 0.4), towards(last.at(-1), last.at(-2), PIECES * scale, 0.4)];
    [first[0], last[last.length - 1]] = ends;
    return lines.map((line) => rounded(line, LANE_CORNER)).join("");
  }

  const fromLane = (point, lane) => Math.min(...linesOf(lane).map((line) => fromLine(point, line)));

  // Where among the lane's bends a new one at this point belongs.
  function placeForBend(lane, point) {
    const lines = linesOf(lane);
    const stretches = lines.flatMap((line, half) =>
      line.slice(1).map((end, step) => ({ ends: [line[step], end], place: half * (lines[0].length - 2) + step })));
    return least(stretches, ({ ends }) => fromLine(point, ends)).place;
  }

  // Each lane that runs over another island's pieces, or well inside its coast, with that island.
  function lanesThroughIslands() {
    const lands = draft.map.islands.map((island) => {
      const coast = outline(island);
      return { island, coast, box: boxOf([...coast, middleOf(island)]) };
    });
    return draft.map.lanes.flatMap((lane) => {
      const lines = linesOf(lane);
      const [low, high] = boxOf(lines.flat());
      const isCrossed = ({ island, coast, box }) =>
        !lane.includes(island.id) &&
        [0, 1].every((axis) => box[0][axis] <= high[axis] && low[axis] <= box[1][axis]) &&
        lines.some((line) => fromLine(middleOf(island), line) < 0.8 * PIECES * scale ||
          geometry.lengthInside(line, coast) > 1.5 * PIECES * scale);
      return lands.filter(isCrossed).map(({ island }) => ({ lane, island }));
    });
  }

  // Pairs so much closer than the rest that they shrink every name and piece on the map.
  function crowdedPairs() {
    const { islands } = draft.map;
    const usual = islands.map(nearestTo).sort((one, other) => one - other)[Math.floor(islands.length * 0.6)];
    const room = 0.55 * Math.min(usual, (SPACING * Math.max(draft.map.width, draft.map.height)) / LEAST_SIDE);
    return islands.flatMap((one, place) =>
      islands.slice(place + 1).filter((other) => distance(middleOf(one), middleOf(other)) < room).map((other) => [one.id, other.id]));
  }

  // How large an island's artwork could be here.
  function roomFor(island) {
    const side = Math.max(draft.map.width, draft.map.height);
    return geometry.clamp(nearestTo(island) / SPACING, side / MOST_SIDE, side / LEAST_SIDE);
  }

  // In the middle of a drag, islands that pass each other would make all the artwork jump.
  document.addEventListener("editor:changed", () => {
    if (!draft.isDragging()) scale = Math.min(...draft.map.islands.map(roomFor), draft.map.islands.length ? Infinity : 1);
  });

  return {
    artScale: () => scale, inArt, roomFor, outline, coastPath, linesOf, lanePath, fromLane, placeForBend,
    lanesThroughIslands, crowdedPairs,
  };
})();
