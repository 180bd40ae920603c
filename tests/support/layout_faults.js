// Lists the translated text that is cut off, spills from its box, is split or covers other text.
// Names may be shortened, and a picture's labels may lie over it.
() => {
  const SLACK = 1.5, TRANSLATED = /[\p{Script=Greek}\p{Script=Hebrew}]+/gu;
  const faults = [], lines = [], range = document.createRange();
  const named = (element) => [element.localName, ...element.classList].join(".");
  const report = (what, element, text) =>
    faults.push(`${what}: ${named(element.parentElement)} > ${named(element)} “${text.trim().slice(0, 24)}”`);
  const isWider = (line, box) => line.left < box.left - SLACK || line.right > box.right + SLACK;
  const isTaller = (line, box) => line.top + line.height / 3 < box.top || line.bottom - line.height / 3 > box.bottom;
  const isForScreenReaders = (element) =>
    element && (getComputedStyle(element).clipPath === "inset(50%)" || isForScreenReaders(element.parentElement));
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !isForScreenReaders(element);

  // Text can cover only what scrolls with it.
  const layerOf = (element) => {
    const { position, overflowY } = getComputedStyle(element);
    const isLayer = /fixed|sticky/.test(position) || /auto|scroll/.test(overflowY) || element.matches(".menu ul");
    return isLayer || element === document.body ? element : layerOf(element.parentElement);
  };

  const outgrown = (line, element) => {
    for (let holder = element; holder; holder = holder.parentElement) {
      const style = getComputedStyle(holder), box = holder.getBoundingClientRect();
      if (/auto|scroll/.test(style.overflowX)) return "";
      if (/^(inline|contents)$/.test(style.display) && holder.localName !== "svg") continue;
      if (holder.ownerSVGElement) continue;
      if (style.overflowX === "hidden" && (isWider(line, box) || isTaller(line, box))) return "cut off";
      const hasEdge = style.backgroundColor !== "rgba(0, 0, 0, 0)" || parseFloat(style.borderLeftWidth);
      if (hasEdge && (isWider(line, box) || isTaller(line, box))) return `spills from ${named(holder)}`;
      if (style.position === "fixed") return "";
    }
  };

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, element = node.parentElement;
    if (!node.data.trim() || !isShown(element)) continue;
    const words = [...node.data.matchAll(TRANSLATED)];
    range.selectNodeContents(node);
    const own = [...range.getClientRects()].filter(({ width }) => width > 0);
    const isTranslated = words.length > 0 && !element.matches(".game-name"), layer = layerOf(element);
    for (const line of own) {
      const fault = outgrown(line, element);
      if (!fault && !element.ownerSVGElement) lines.push({ line, element, node, layer, isTranslated });
      if (fault && isTranslated) report(fault, element, node.data);
    }
    if (own.length < 2) continue;
    for (const { 0: word, index } of words) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) report("split", element, word);
    }
  }

  for (const [index, one] of lines.entries()) {
    for (const other of lines.slice(0, index)) {
      if (one.node === other.node || one.layer !== other.layer || !(one.isTranslated || other.isTranslated)) continue;
      const a = one.line, b = other.line;
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > SLACK && down > Math.min(a.height, b.height) / 2) report(`covers ${named(other.element)}`, one.element, one.node.data);
    }
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const field of document.querySelectorAll("select, input[placeholder]")) {
    const text = field.placeholder ?? field.selectedOptions[0]?.text ?? "";
    const { paddingLeft, paddingRight } = getComputedStyle(field);
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const { fontSize, fontFamily } = getComputedStyle(field, field.placeholder && "::placeholder");
    pen.font = `${fontSize} ${fontFamily}`;
    if (isShown(field) && text.match(TRANSLATED) && pen.measureText(text).width > room + SLACK) report("cut off", field, text);
  }
  return [...new Set(faults)];
}
