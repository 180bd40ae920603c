// Draws the map with the game's own artwork, and marks what is selected and what is wrong.
(() => {
  const drawn = new Map(); // each island's elements, and what they were drawn from
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = "700 30px system-ui, sans-serif";
  let clips = 0;

  function make(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  const setPath = (id, path) => byId(id).setAttribute("d", path);
  const placed = ({ x, y }) => `translate(${shapes.inArt([x, y])})`;

  // A stated length makes a name fit its ribbon in any font.
  function lettering(text, attributes) {
    const letters = [...text.trim()];
    const short = letters.length > 15 ? `${letters.slice(0, 14).join("")}…` : letters.join("");
    const length = Math.round(geometry.clamp(ruler.measureText(short).width, 18, 174));
    return [length, make("text", { ...attributes, textLength: length, lengthAdjust: "spacingAndGlyphs" }, short)];
  }

  // What lies around the island, its land, and what stands on it. Each goes into its own layer.
  function partsOf(island) {
    const [d, clip] = [island.coast && shapes.coastPath(island), `coast-${(clips += 1)}`];
    const paths = (...names) => (d ? names.map((name) => make("path", { class: name, d })) : []);
    const [length, name] = lettering(island.name, { class: "name", y: 78 });
    const land = { class: `shore ${island.resource}`, "clip-path": `url(#${clip})` };
    return {
      water: make("g", {}, ...paths("shallows", "bluff", "strand")),
      coasts: make("g", {}, make("clipPath", { id: clip }, ...paths("")), make("g", land, ...paths("ground", "slope", "sand"))),
      labels: make(
        "g",
        { class: `isle ${island.resource}` },
        make("use", { href: d ? "#art-clearing" : "#art-isle0" }),
        make("path", { d: "M0 0h0", "marker-start": `url(#stamp-${island.resource}-land)` }),
        make("text", { class: "number", x: -39, y: -31 }, island.number),
        make("rect", { class: "ribbon", x: -length / 2 - 6, y: 47, width: length + 12, height: 39, rx: 9 }),
        name,
      ),
    };
  }

  // Where a lane leaves the map, a sign says where it leads.
  function signsOf({ lane }) {
    const [leaving, arriving] = shapes.linesOf(lane);
    return [[leaving.at(-1), lane[1]], [arriving[0], lane[0]]].map(([[x, y], far]) => {
      // Translators: A signpost where a lane leaves the map. {name} is an island.
      const [length, text] = lettering(t("To {name}", draft.island(far)), { class: "leads-to", y: 9 });
      const turn = x === 0 ? -90 : x === draft.map.width ? 90 : 0;
      const inwards = turn || y === 0 ? 19 : -19;
      const transform = `${placed({ x, y })}rotate(${turn})translate(0 ${inwards})`;
      const board = make("rect", { x: -length / 2 - 10, y: -19, width: length + 20, height: 38, rx: 19 });
      return make("g", { class: "signpost", transform }, board, text);
    });
  }

  // An island is built again only when its looks change, so that dragging on a large map is smooth.
  function drawIslands() {
    for (const [id, { parts }] of drawn) {
      if (draft.island(id)) continue;
      for (const part of parts) part.remove();
      drawn.delete(id);
    }
    for (const island of draft.map.islands) {
      const looks = JSON.stringify([{ ...island, x: 0, y: 0 }, shapes.artScale()]);
      if (drawn.get(island.id)?.looks !== looks) {
        for (const part of drawn.get(island.id)?.parts ?? []) part.remove();
        const parts = Object.entries(partsOf(island)).map(([layer, part]) => byId(layer).appendChild(part));
        drawn.set(island.id, { looks, parts });
      }
      for (const part of drawn.get(island.id).parts) {
        if (part.getAttribute("transform") !== placed(island)) part.setAttribute("transform", placed(island));
      }
    }
  }

  function drawMap() {
    for (const part of document.querySelectorAll(".sheet-size")) {
      part.setAttribute("width", draft.map.width);
      part.setAttribute("height", draft.map.height);
    }
    byId("artwork").setAttribute("transform", `scale(${shapes.artScale()})`);
    const lanes = draft.map.lanes.map(shapes.lanePath).join("");
    for (const id of ["lane-edges", "lanes"]) setPath(id, lanes);
    byId("signs").replaceChildren(...draft.map.bends.filter((bend) => bend.wraps).flatMap(signsOf));
    drawIslands();
    drawFaults();
  }

  function drawFaults() {
    const faulty = draft.map.islands.filter((island) => faults.islands.has(island.id));
    byId("marks").replaceChildren(
      ...faulty.map((island) => make("use", { href: "#art-danger", transform: placed(island) })),
    );
    setPath("faulty-lanes", faults.lanes.filter(edits.laneBetween).map(shapes.lanePath).join(""));
  }

  function drawSelected() {
    const [island, lane] = [draft.island(tools.selected?.island), tools.selected?.lane];
    setPath("chosen-coast", island ? shapes.coastPath(island) : "");
    if (island) byId("chosen-coast").setAttribute("transform", placed(island));
    setPath("chosen-lane", lane ? shapes.lanePath(edits.laneBetween(lane)) : "");
    setPath("sketch", tools.sketch.length ? `M${tools.sketch.join("L")}` : "");
    const handles = lane ? (edits.bendOf(lane)?.via ?? []) : tools.sketch.slice(0, 1);
    setPath("handles", handles.map((point) => `M${point}h0`).join(""));
  }

  document.addEventListener("editor:changed", drawMap);
  document.addEventListener("editor:checked", drawFaults);
  document.addEventListener("editor:selected", drawSelected);
})();
