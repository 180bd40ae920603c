// Puts a reply's larger regions in place. htmx would send two events to every element that it
// removes, and restyle the page with both the old and the new in it.
(() => {
  // Artwork takes far longer to build than all the rest, so what looks the same is left standing.
  function patch(old, fresh) {
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const left = [...old.children];
    for (const child of [...fresh.children]) {
      const at = left.findIndex((each) => (child.id ? each.id === child.id : each.isEqualNode(child)));
      if (at < 0) {
        old.insertBefore(child, left[0] ?? null);
        continue;
      }
      for (const passed of left.splice(0, at)) passed.remove();
      const kept = left.shift();
      if (child.id) patch(kept, child);
    }
    for (const rest of left) rest.remove();
  }

  function replace(old, fragment) {
    const fresh = fragment.firstElementChild;
    old.replaceWith(fresh);
    htmx.process(fresh);
  }

  const SWAPS = {
    map: (old, fresh) => patch(old.querySelector("svg"), fresh.querySelector("svg")),
    "map-words": (old, fresh) => old.replaceChildren(...fresh.childNodes),
    players: (old, fragment) => patch(old, fragment.firstElementChild),
    status: replace,
    play: replace,
    story: replace,
  };

  document.querySelector("#table").addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    const swap = SWAPS[detail.target.id];
    if (!swap) return;
    detail.shouldSwap = false;
    swap(detail.target, detail.fragment);
  });
})();
