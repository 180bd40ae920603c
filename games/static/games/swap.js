// Puts a reply's regions in place. htmx would copy each one, send two events to every element
// that it removes, and build anew all that stayed the same.
(() => {
  const table = document.querySelector("#table");

  // What is pressed or typed into is never turned into something else, and what is animated starts anew.
  const WHOLE = "button, a:not([id], .hand), label, select, input, use, .outcome, .arrow, .battle-box";

  const isLike = (one, other) => one.nodeName === other.nodeName && one.id === other.id && one.classList[0] === other.classList[0];

  // Where among the old nodes a new one stands already, and whether it needs no patch.
  function findIn(nodes, child) {
    // The server's stub for an island or scenery that looks the same.
    if (child.classList[0] === "kept") return [nodes.findIndex((each) => each.matches?.(":is(.isle, .shore, .scenery):not(.earlier)")), true];
    if (child.id && !child.matches(WHOLE)) return [nodes.findIndex((each) => each.id === child.id), false];
    const same = nodes.findIndex((each) => each.isEqualNode(child));
    if (same >= 0 || child.matches(WHOLE)) return [same, true];
    return [nodes.findIndex((each) => isLike(each, child)), false];
  }

  // Styling and laying out take far longer than comparing, so what looks the same is left standing.
  function patch(old, fresh) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const name of fresh.getAttributeNames()) {
      const value = fresh.getAttribute(name);
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const left = childrenOf(old);
    for (const child of childrenOf(fresh)) {
      // Matching a space further on would drop everything up to it.
      if (!child.matches) {
        if (left[0]?.nodeType !== child.nodeType) old.insertBefore(child, left[0] ?? null);
        else if (left[0].data === child.data) left.shift();
        else left.shift().data = child.data;
        continue;
      }
      const [at, isSame] = findIn(left, child);
      if (at < 0) {
        old.insertBefore(child, left[0] ?? null);
        continue;
      }
      for (const passed of left.splice(0, at)) passed.remove();
      const kept = left.shift();
      if (!isSame) patch(kept, child);
    }
    for (const rest of left) rest.remove();
  }

  // Quicker than spreading childNodes.
  function childrenOf(parent) {
    const children = [];
    for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  const PATCHED = ["play", "players", "story"];

  function put(fresh) {
    const old = document.getElementById(fresh.id);
    const way = fresh.getAttribute("hx-swap-oob");
    if (!old) return;
    // Another sheet starts at its top, and is announced as new.
    if (old.dataset.focus !== fresh.dataset.focus) table.querySelector("#sheet")?.remove();
    if (fresh.id === "map") patch(old.firstElementChild, fresh.firstElementChild);
    else if (PATCHED.includes(fresh.id)) patch(old, fresh);
    else if (way === "innerHTML") old.replaceChildren(...fresh.childNodes);
    else if (way === "beforeend") old.append(...fresh.childNodes);
    else old.replaceWith(fresh);
  }

  table.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    detail.shouldSwap = false;
    // It is about to be replaced, and losing the focus then would restyle a half-patched page.
    table.querySelector("#play .pressed:focus")?.blur();
    const routes = () => [...table.querySelectorAll("[hx-post]")].map((form) => [form, form.getAttribute("hx-post")]);
    const known = new Map(routes());
    const reply = Object.assign(document.createElement("template"), { innerHTML: prebuiltSheets.lift(detail.serverResponse) });
    reply.content.querySelectorAll("[hx-swap-oob]").forEach(put);
    for (const [form, route] of routes()) if (known.get(form) !== route) htmx.process(form);
    table.dispatchEvent(new Event("reply:placed"));
  });
})();
