// The opposite islands that two players start on. A map that names none has them worked out.
(() => {
  const choosers = [byId("pair-one"), byId("pair-other")];

  function row(pair) {
    const item = byId("pair").content.firstElementChild.cloneNode(true);
    const [label, button] = item.children;
    // Translators: A pair of islands.
    label.textContent = t("{one} and {other}", edits.namesOf(pair));
    button.hidden = !draft.map.diagonals;
    button.addEventListener("click", () => {
      draft.edit((map) => (map.diagonals = map.diagonals.filter((other) => !edits.isSamePair(pair, other))));
      byId("work-out").focus();
    });
    return item;
  }

  const pairs = () => (draft.map.diagonals ?? faults.opposite).filter((pair) => pair.every(draft.island));

  function show() {
    if (!byId("opposites").open) return;
    const { islands, diagonals } = draft.map;
    byId("work-out").checked = !diagonals;
    byId("new-pair").hidden = !diagonals || islands.length < 2;
    byId("pairs").replaceChildren(...pairs().map(row));
    choosers.forEach((chooser, place) => {
      const chosen = draft.island(chooser.value) ?? islands.at(-place);
      chooser.replaceChildren(...islands.map((island) => new Option(island.name, island.id, false, island === chosen)));
    });
  }

  byId("work-out").addEventListener("change", ({ target }) =>
    draft.edit((map) => (map.diagonals = target.checked ? undefined : pairs())));

  byId("add-pair").addEventListener("click", () => {
    const pair = choosers.map((chooser) => chooser.value);
    const isNew = pair[0] !== pair[1] && !pairs().some((other) => edits.isSamePair(pair, other));
    byId("bad-pair").hidden = isNew;
    if (isNew) draft.edit((map) => map.diagonals.push(pair));
  });

  byId("opposites").addEventListener("toggle", show);
  document.addEventListener("editor:changed", show);
  document.addEventListener("editor:checked", () => draft.map.diagonals || show());
})();
