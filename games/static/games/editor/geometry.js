// Points, lines and outlines. A point is [x, y].
const geometry = (() => {
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const plus = (one, other) => [one[0] + other[0], one[1] + other[1]];
  const minus = (one, other) => [one[0] - other[0], one[1] - other[1]];
  const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const between = (one, other, share = 0.5) => one.map((value, axis) => value + (other[axis] - value) * share);
  const closed = (outline) => [...outline, outline[0]];

  // The item with the least `measure`, if that is under `limit`.
  function least(items, measure, limit = Infinity) {
    let best;
    for (const item of items) {
      const value = measure(item);
      if (value < limit) [best, limit] = [item, value];
    }
    return best;
  }

  function fromStretch(point, start, end) {
    const [[x, y], [across, down]] = [minus(point, start), minus(end, start)];
    const along = clamp((x * across + y * down) / (across ** 2 + down ** 2 || 1), 0, 1);
    return Math.hypot(x - across * along, y - down * along);
  }

  const fromLine = (point, line) =>
    Math.min(...line.slice(1).map((end, place) => fromStretch(point, line[place], end)));

  function isInside([x, y], outline) {
    const crossings = outline.filter(([x1, y1], place) => {
      const [x2, y2] = outline.at(place - 1);
      return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
    });
    return crossings.length % 2 === 1;
  }

  // How much of the line lies inside the outline.
  function lengthInside(line, outline) {
    const cross = (one, other) => one[0] * other[1] - one[1] * other[0];
    let length = 0;
    line.slice(1).forEach((end, step) => {
      const [start, course] = [line[step], minus(end, line[step])];
      const cuts = outline.flatMap((corner, place) => {
        const [shore, offset] = [minus(outline.at(place - 1), corner), minus(corner, start)];
        const shares = [shore, course].map((way) => cross(offset, way) / cross(course, shore));
        return shares.every((share) => share >= 0 && share <= 1) ? [shares[0]] : [];
      });
      [0, ...cuts.sort((one, other) => one - other), 1].reduce((from, to) => {
        if (isInside(between(start, end, (from + to) / 2), outline)) length += (to - from) * distance(start, end);
        return to;
      });
    });
    return length;
  }

  // The least and the greatest corner of the box around the points.
  const boxOf = (points) =>
    [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...points.map((point) => point[axis]))));

  // The place furthest from the shore. The middle of a horseshoe would be in the sea.
  function heartOf(outline) {
    const [low, high] = boxOf(outline);
    const shares = Array.from({ length: 15 }, (_, step) => (step + 1) / 16);
    const probes = shares.flatMap((x) => shares.map((y) => [between(low, high, x)[0], between(low, high, y)[1]]));
    return least(probes.filter((probe) => isInside(probe, outline)), (probe) => -fromLine(probe, closed(outline)));
  }

  // Drops the corner that cuts off the least area, until few are left and each of them matters.
  function simplified(outline, most, leastArea) {
    const kept = [...outline];
    const areaAt = (place) => {
      const [one, other] = [-1, 1].map((by) => minus(kept.at((place + by) % kept.length), kept[place]));
      return Math.abs(one[0] * other[1] - one[1] * other[0]) / 2;
    };
    while (kept.length > 3) {
      const place = least(kept.keys(), areaAt, kept.length > most ? Infinity : leastArea);
      if (place === undefined) break;
      kept.splice(place, 1);
    }
    return kept;
  }

  return {
    clamp, plus, minus, distance, between, least, fromLine, isInside, lengthInside, boxOf, heartOf, simplified,
  };
})();
