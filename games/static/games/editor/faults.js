// What is wrong with the map. Only the server knows the rules; the geometry is worked out here.
const faults = (() => {
  const PAUSE_MS = 400;
  const MOST_LISTED = 3;
  const self = { islands: new Set(), lanes: [], opposite: [] };
  let verdict = {};
  let [timer, asked] = [];

  const drawingFaults = () => [
    ...shapes.lanesThroughIslands().map(({ lane, island }) => ({
      lane,
      islands: [],
      text: () => t("The lane from {one} to {other} runs through {island}.", { ...edits.namesOf(lane), island: island.name }),
    })),
    ...shapes.crowdedPairs().map((pair) => ({
      islands: pair,
      // Translators: {one} and {other} are islands.
      text: () => t("{one} and {other} are so close that all the names get small.", edits.namesOf(pair)),
    })),
  ];

  function show() {
    const drawn = drawingFaults();
    self.islands = new Set([...(verdict.cut_off ?? []), ...drawn.flatMap((fault) => fault.islands)]);
    self.lanes = [...new Set(drawn.map((fault) => fault.lane).filter(Boolean))];
    self.opposite = verdict.opposite ?? [];
    const listed = drawn.length > MOST_LISTED + 1 ? drawn.slice(0, MOST_LISTED) : drawn;
    const count = drawn.length - listed.length;
    const more = count && t("There is {count} more fault.", "There are {count} more faults.", { count });
    const lines = [verdict.error, ...(verdict.warnings ?? []), ...listed.map((fault) => fault.text()), more].filter(Boolean);
    const item = (textContent, className) => Object.assign(document.createElement("li"), { textContent, className });
    const items = lines.map((line) => item(line, "fault"));
    if (verdict.ready) items.unshift(item(verdict.ready, "ready"));
    const list = byId("faults");
    // A screen reader would read the same words out again.
    if (list.textContent !== items.map((each) => each.textContent).join("")) list.replaceChildren(...items);
    announce("editor:checked");
  }

  async function check() {
    const map = (asked = JSON.stringify(draft.map));
    const answer = draft.map.islands.length ? await ask(settings.checkUrl, { map }) : {};
    if (map !== asked) return;
    verdict = answer;
    show();
  }

  document.addEventListener("editor:changed", () => {
    clearTimeout(timer);
    asked = null;
    timer = setTimeout(check, PAUSE_MS);
  });
  addEventListener("online", check);
  return self;
})();
