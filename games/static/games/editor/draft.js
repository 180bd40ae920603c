// The map being drawn, its undo and redo, and the copy of it that outlasts the tab.
const settings = JSON.parse(document.querySelector("#editor-settings").textContent);
const byId = (id) => document.getElementById(id);
const announce = (name) => document.dispatchEvent(new Event(name));

const draft = (() => {
  const MOST_STEPS = 200;
  const opened = JSON.stringify(settings.map);
  const [past, future] = [[], []];
  let text = opened;
  let lastGesture;

  const self = {
    map: JSON.parse(text),
    base: settings.base, // the save that this drawing started from
    isKept: true,
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
    isDragging: () => typeof lastGesture === "object",
    island: (id) => self.map.islands.find((island) => island.id === id),
    undo: () => step(past, future),
    redo: () => step(future, past),
  };

  function keep() {
    try {
      if (text === opened) localStorage.removeItem(settings.draftKey);
      else localStorage.setItem(settings.draftKey, JSON.stringify({ base: self.base, map: self.map }));
      self.isKept = true;
    } catch {
      self.isKept = text === opened; // storage is off or full
    }
  }

  function show(next, gesture) {
    [text, lastGesture, self.map] = [next, gesture, JSON.parse(next)];
    keep();
    announce("editor:changed");
  }

  function step(from, to) {
    if (!from.length) return;
    to.push({ text, base: self.base });
    const other = from.pop();
    self.base = other.base;
    show(other.text);
  }

  // Changes with the same `gesture`, such as the moves of one drag, are undone together.
  self.edit = (change, gesture) => {
    const before = { text, base: self.base };
    change(self.map);
    const next = JSON.stringify(self.map);
    if (next === text) return;
    if (!gesture || gesture !== lastGesture) past.push(before);
    past.splice(0, past.length - MOST_STEPS);
    future.length = 0;
    show(next, gesture);
  };

  self.replace = (map, base = self.base) => self.edit(() => Object.assign(self, { map, base }));

  self.endDrag = () => show(text);

  self.cancel = (gesture) => {
    if (gesture === lastGesture) show(past.pop().text);
  };

  self.discard = () => self.replace(JSON.parse(opened), settings.base);

  self.forget = () => {
    text = opened;
    keep();
  };

  // Takes up the stored draft, if there is one. Undo goes back to what was here before.
  self.restore = () => {
    try {
      const { base, map } = JSON.parse(localStorage.getItem(settings.draftKey));
      if (!Array.isArray(map.islands) || JSON.stringify(map) === text) return false;
      self.replace(map, base);
      return true;
    } catch {
      return false; // there is none, or storage is off
    }
  };

  addEventListener("storage", ({ key }) => key === settings.draftKey && self.restore());
  addEventListener("beforeunload", (event) => self.isKept || event.preventDefault());
  // After a save, Back must not bring back a page that takes the older save for the newest.
  addEventListener("pageshow", ({ persisted }) => persisted && self.isKept && location.reload());
  return self;
})();
