// Puts a reply's regions in place. htmx would copy each one, send two events to every element
// that it removes, and build anew all that stayed the same.
(() => {
  const table = document.querySelector("#table");

  // What is pressed or typed into is never turned into something else, and what is animated starts anew.
  const WHOLE = "button, a:not([id], .hand), label, select, input, use, .outcome, .arrow, .plaque";

  const kindOf = (node) => `${node.nodeName} ${node.id} ${node.id ? "" : node.classList?.[0]}`;

  // Styling and laying out take far longer than comparing, so what looks the same is left standing.
  function patch(old, fresh) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const left = [...old.childNodes];
    for (const child of [...fresh.childNodes]) {
      // Matching a space further on would drop everything up to it.
      if (!child.matches) {
        if (left[0]?.nodeType !== child.nodeType) old.insertBefore(child, left[0] ?? null);
        else if (left[0].data === child.data) left.shift();
        else left.shift().data = child.data;
        continue;
      }
      let at = left.findIndex((each) => each.isEqualNode(child));
      const isSame = at >= 0;
      if (!isSame) at = child.matches(WHOLE) ? -1 : left.findIndex((each) => kindOf(each) === kindOf(child));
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
    const routes = () => [...table.querySelectorAll("[hx-post]")].map((form) => [form, form.getAttribute("hx-post")]);
    const known = new Map(routes());
    const reply = Object.assign(document.createElement("template"), { innerHTML: looks.lift(detail.serverResponse) });
    reply.content.querySelectorAll("[hx-swap-oob]").forEach(put);
    for (const [form, route] of routes()) if (known.get(form) !== route) htmx.process(form);
    table.dispatchEvent(new Event("reply:placed"));
  });
})();
