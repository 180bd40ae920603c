// Plays the server's scenes (games/drawing/scenes.py) on the board. The board under them is always
// the true one and takes every tap: an island's earlier look is only laid over it.
const playback = (() => {
  const $ = (selector) => document.querySelector(selector);
  const holder = $("#scenes");
  const frame = $(holder.dataset.frame);
  const { game, seat: reader } = holder.dataset;
  const viewer = `${game} ${reader}`; // two players may share a phone
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const LONGEST_MS = 12000;
  const VERDICT_MS = 1200;
  const GAMES_REMEMBERED = 50;

  function stored(key, value) {
    try {
      return value === undefined ? JSON.parse(localStorage[key]) : (localStorage[key] = JSON.stringify(value));
    } catch {
      return null; // nothing yet, or storage is off
    }
  }

  function make(parent, tag, attributes = {}, text = "") {
    const isSvg = /^(svg|g|use|path|circle)$/.test(tag);
    const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
    for (const name in attributes) element.setAttribute(name, attributes[name]);
    element.textContent = text;
    parent?.append(element);
    return element;
  }

  const icon = (parent, art, kind = "") => make(make(parent, "svg", { class: `art ${kind}` }), "use", { href: `#art-${art}` }).parentNode;
  const piece = (parent, art, size, x = 0, y = 0) => make(parent, "use", { href: `#art-${art}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
  const move = (element, frames, duration, delay = 0, easing = "ease-out") => element.animate(frames, { duration, delay, easing, fill: "both" });
  const place = ([x, y], more = "") => `translate(${x}px,${y}px) ${more}`;

  const props = make(null, "g", { class: "props", "aria-hidden": true }); // on the board
  const front = make(null, "div", { class: "playback" }); // under or beside it
  const side = $(".side"); // the replay has none: its own sentence and buttons are there
  const [panel, flying] = ["announcer", "flying"].map((kind) => make(front, "div", { class: kind }));
  const [bar, card] = ["caption", ""].map((kind) => make(panel, "div", { class: kind }));
  const words = make(bar, "p");
  // Translators: Stops the animation of the latest moves.
  make(bar, "button", { type: "button" }, t("Skip"));
  for (const part of [card, words, flying]) part.setAttribute("aria-hidden", true); // the story says it all

  let reel = []; // what the play button shows again
  let queue = [];
  let timers = [];
  let playing, sounds, scrolled;
  let waiting = [];
  let owed = []; // the reader's cards that have yet to land in their hand

  const later = (ms, action) => timers.push(setTimeout(action, ms));
  const sound = (name) => sounds?.(name);
  const isOwn = (scene) => scene.own;

  function countHand(landed = []) {
    owed = owed.filter((each) => playing && !landed.includes(each));
    for (const count of document.querySelectorAll(".in-hand b")) {
      const { length } = owed.filter(({ art }) => count.parentNode.classList.contains(art));
      if (length) count.dataset.was = Math.max(0, count.textContent - length);
      else delete count.dataset.was;
    }
  }

  // Shows each island as it was before the next scene that changes it.
  function dress() {
    const board = frame.querySelector(".board");
    for (const old of frame.querySelectorAll(".earlier")) old.remove();
    for (const isle of frame.querySelectorAll(".to-come")) isle.classList.remove("to-come");
    if (frame.classList.toggle("playing", !!playing && !calm.matches)) board.append(props);
    else return props.remove();
    for (const was of [playing, ...queue].flatMap((scene) => scene.was)) {
      const isle = board.querySelector(`.isle:not(.to-come, .earlier)[transform="${was.getAttribute("transform")}"]`);
      if (!isle) continue;
      isle.classList.add("to-come");
      was.classList.add("earlier");
      isle.after(was);
      const land = board.querySelector(`[data-under="${was.getAttribute("transform")}"]`);
      land?.after(land.cloneNode(true));
      land?.nextSibling.setAttribute("class", was.getAttribute("class").replace("isle", "shore"));
    }
  }

  // Lets the scene's first so many islands, or all of them, take on their new look.
  function reveal(count = Infinity) {
    playing.was = playing.was.slice(count);
    dress();
  }

  const onScreen = ([x, y]) => new DOMPoint(x, y).matrixTransform(frame.querySelector(".board").getScreenCTM());

  function middleOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  // Brings the action into view. Words and dice go at the top of the turn, so they hide no island.
  function aim({ at, cards, own } = {}) {
    const box = frame.getBoundingClientRect();
    at ??= cards?.find((each) => each.at)?.at;
    const spot = at && onScreen(at);
    if (spot && !calm.matches && !own && (spot.x < box.left || spot.x > box.right || spot.y < box.top || spot.y > box.bottom)) {
      scrolled ??= [frame.scrollLeft, frame.scrollTop];
      frame.scrollBy(spot.x - middleOf(frame).x, spot.y - middleOf(frame).y);
    }
    front.hidden = Math.min(box.bottom, innerHeight) - Math.max(box.top, 0) < 120;
    if (side) {
      const { left, top, width } = side.getBoundingClientRect();
      panel.style.cssText = `left: ${left}px; top: ${Math.max(top, 0)}px; width: ${width}px`;
    }
    keepSuspense();
  }

  function ring(at, kind, delay = 0) {
    const circle = make(props, "circle", { r: 90, class: `ring ${kind}` });
    move(circle, [{ transform: place(at, "scale(.4)"), opacity: 0 }, { opacity: 1, offset: 0.15 }, { transform: place(at, "scale(1.5)"), opacity: 0 }], 650, delay);
  }

  function voyage({ way, seat, aboard = [] }, duration, share = 1) {
    // Measured off the page, which needn't be laid out for it.
    const lane = make(null, "path", { d: way, class: `course seat-${seat}` });
    const length = lane.getTotalLength() * share;
    const points = Array.from({ length: 25 }, (_, n) => lane.getPointAtLength((length * n) / 24));
    const frames = points.map(({ x, y }, n) => {
      const next = points[n + 1] ?? { x, y };
      const wraps = Math.hypot(next.x - x, next.y - y) > length / 12;
      return { transform: place([x, y]), easing: wraps ? "step-end" : "linear" };
    });
    props.append(lane);
    const boat = make(props, "g", { class: `seat-${seat}` });
    aboard.forEach((art, n) => piece(boat, art, 62, 26 * n - 13 * aboard.length - 14, -22));
    piece(boat, "boat", 96, aboard.length ? 12 : 0);
    move(boat, frames, duration, 0, "ease-in-out");
    reveal(1);
    return boat;
  }

  function die(parent, face, delay = 0) {
    const art = icon(parent, `die${face}`, "thrown");
    if (!calm.matches) move(art, { transform: ["translateY(-1em) rotate(-400deg) scale(.3)", "scale(1.2)", "none"], opacity: [0, 1, 1] }, 380, delay);
    later(delay, () => sound("dice"));
  }

  // The reader's cards go to their hand; other players' rise from the island in their colour.
  function flightOf(paid, n) {
    const { art, at, seat } = paid;
    const from = at ? onScreen(at) : middleOf(frame);
    const hand = `${seat}` === reader && $(`.in-hand.${art}`);
    if (!at && !hand) return;
    from.x += n % 2 ? 9 : -9;
    const to = hand ? middleOf(hand) : { x: from.x, y: from.y - 46 };
    return { paid, hand, from, to, delay: 250 + 35 * n };
  }

  function pay({ paid, hand, from, to, delay }) {
    const { art, at, seat } = paid;
    const flier = make(flying, "span", { class: `flier ${art} seat-${seat}` });
    icon(flier, art);
    move(flier, [
      { transform: place([from.x, from.y], "scale(.3)"), opacity: 0 },
      { transform: place([from.x, from.y - 16], "scale(1.15)"), opacity: 1, offset: 0.3 },
      { opacity: 1, offset: 0.95 },
      { transform: place([to.x, to.y]), opacity: 0 },
    ], 620, delay, "ease-in-out");
    if (at) ring(at, "", delay);
    if (hand) later(delay + 550, () => (countHand([paid]), sound("card")));
  }

  // What each kind of scene does on the board. Reduced motion leaves all of it out.
  const acts = {
    // All are measured first, or each card would lay the page out again.
    roll: ({ cards }) => cards?.map(flightOf).filter(Boolean).forEach(pay),
    put({ art, at, seat }) {
      const falling = piece(make(props, "g", { class: `seat-${seat}` }), art, 64);
      move(falling, { transform: [place([at[0], at[1] - 70], "scale(2.4)"), place([at[0], at[1] + 20])], opacity: [0.5, 1] }, 240, 0, "ease-in");
      later(240, () => (falling.remove(), reveal()));
      ring(at, "", 200);
    },
    sail(scene) {
      const boat = voyage(scene, scene.ms - 100);
      later(scene.ms - 100, () => (boat.remove(), reveal()));
    },
    battle(scene) {
      const boat = voyage(scene, 500, 0.62);
      ring(scene.at, "clash", 400);
      later(VERDICT_MS, () => {
        for (const prop of [boat, boat.previousSibling]) move(prop, { opacity: 0 }, 350);
        ring(scene.at, scene.won ? "clash" : "");
        reveal();
        if (!side) frame.classList.remove("playing"); // which shows the dice on the islands
      });
    },
    fall({ at, seat }) {
      if (!at) return;
      const castle = piece(make(props, "g", { class: `seat-${seat}` }), "castle", 170);
      const poses = ["scale(.4)", "", "rotate(-5deg)", "rotate(5deg)", "rotate(-6deg)", "rotate(7deg)", "translateY(70px) rotate(24deg) scale(1,.3)"];
      move(castle, poses.map((pose, n) => ({ transform: place(at, pose), opacity: +(n < 6) })), 1300, 0, "linear");
      ring(at, "clash", 1000);
      later(1100, reveal);
    },
    win({ tone }) {
      const { x, y } = middleOf(frame);
      for (let n = 0; tone && n < 36; n++) {
        const [across, up] = [Math.cos(n * 2.4) * (70 + 3 * n), 90 + Math.sin(n * 2.4) * 70];
        const poses = [place([x, y], "rotate(0deg)"), place([x + across, y - up], "rotate(300deg)"), place([x + 1.2 * across, y + 190 - up], "rotate(700deg)")];
        move(make(flying, "i", { class: `confetti seat-${n % 4}` }), { transform: poses, opacity: [1, 1, 0] }, 2000, 12 * n);
      }
    },
  };

  function caption(scene) {
    const { say, title, sides = [], dice = [] } = scene;
    const isMoment = title && scene.do !== "battle";
    card.replaceChildren();
    card.className = `scene ${scene.do} seat-${scene.seat}`;
    bar.className = `caption seat-${scene.seat}`;
    bar.hidden = !game || (!!scene.own && scene.do !== "battle");
    words.replaceChildren();
    make(words, "span", { class: "emblem" });
    make(words, "span", {}, bar.hidden ? "" : say);
    dice.forEach((face, n) => die(words, face, 90 * n));
    panel.hidden = !side || (bar.hidden && !title);
    if (scene.do === "win") icon(card, "castle", "crown");
    if (isMoment) make(card, "strong", { class: scene.tone ?? "" }, title);
    if (isMoment && bar.hidden) make(card, "span", {}, say);
    if (isMoment || !title) return;

    const row = make(card, "div", { class: "sides" });
    sides.forEach(({ seat, name, die: face, adds, total }, n) => {
      const box = make(row, "div", { class: `seat-${seat}${!n === !!scene.won ? " winner" : ""}` });
      make(box, "small", {}, name);
      die(box, face, 200 + 400 * n);
      make(box, "span", {}, adds);
      make(box, "b", {}, total);
    });
    make(card, "strong", { class: scene.tone ?? "" }, title);
    make(card, "small", {}, scene.note ?? "");
    const decide = () => {
      card.classList.add("decided");
      keepSuspense();
    };
    if (calm.matches) decide();
    later(VERDICT_MS, () => (decide(), sound(scene.tone || "clash")));
  }

  // Lets the styles hide what would give the outcome away, unless the scene is out of view.
  function keepSuspense() {
    const isShown = !!playing && !calm.matches && !front.hidden;
    const undecided = card.matches(".battle:not(.decided)");
    const battle = undecided ? playing : queue.find((scene) => scene.do === "battle");
    const states = { captioned: !panel.hidden, titled: playing?.title, undecided, suspense: battle, "own-battle": battle?.own };
    for (const name in states) $("#table")?.classList.toggle(name, isShown && !!states[name]);
  }

  function noteWatched(seq) {
    const others = Object.entries(stored("watched") ?? {}).filter(([id]) => id !== viewer);
    stored("watched", Object.fromEntries([...others.slice(1 - GAMES_REMEMBERED), [viewer, seq]]));
  }

  function next() {
    const last = playing;
    timers.splice(0).forEach(clearTimeout);
    props.replaceChildren();
    flying.replaceChildren();
    playing = queue.shift();
    countHand(last?.cards);
    dress();
    if (!playing) {
      front.remove();
      keepSuspense();
      if (scrolled) frame.scrollTo(...scrolled);
      scrolled = null;
      return waiting.splice(0).forEach((resolve) => resolve());
    }
    const scene = playing;
    // Without motion, scenes that share a caption are one, and it stays long enough to be read.
    while (calm.matches && queue[0] && !scene.title && queue[0].say === scene.say) queue.shift();
    if (!last) (side ?? frame).after(front); // inside the sticky map it would lie under the turn
    caption(scene);
    keepSuspense();
    // Measuring waits for whatever else changes the page now, so that it is laid out once.
    queueMicrotask(() => playing === scene && aim(scene));
    // A script's first frame has a whole reply to show, so motion starts with the second.
    const act = () => playing === scene && !calm.matches && acts[scene.do]?.(scene);
    (last ? queueMicrotask : afterPaint)(act);
    sound(scene.do === "win" && !scene.tone ? "end" : scene.do);
    if (game) noteWatched(Math.max(...reel.map(({ seq }) => seq)));
    later(calm.matches && scene.say ? Math.max(scene.ms, 1400) : scene.ms, next);
  }

  // The reader's own scenes have no name.
  function summary(name, battles, moves) {
    const values = { name, count: battles || moves, moves: t("{count} other move", "{count} other moves", { count: moves }) };
    if (!battles) return name ? t("{name} made {count} move.", "{name} made {count} moves.", values) : t("You made {count} move.", "You made {count} moves.", values);
    if (!moves) return name ? t("{name} fought {count} battle.", "{name} fought {count} battles.", values) : t("You fought {count} battle.", "You fought {count} battles.", values);
    // Translators: {moves} is as in "3 other moves".
    if (name) return t("{name} fought {count} battle and made {moves}.", "{name} fought {count} battles and made {moves}.", values);
    // Translators: {moves} is as in "3 other moves".
    return t("You fought {count} battle and made {moves}.", "You fought {count} battles and made {moves}.", values);
  }

  // Scripts that arrive one after another are together about as long as one. What a seat did in
  // the scenes that don't fit is counted in place of the first of them.
  function shortened(scenes) {
    let excess = scenes.reduce((sum, { ms, isCount }) => sum + (isCount ? 0 : ms), -LONGEST_MS);
    const dropped = [...scenes].sort((a, b) => a.rank - b.rank).filter(({ ms, isCount }) => isCount || (excess -= ms) + ms > 0);
    return scenes.flatMap((scene) => {
      if (!dropped.includes(scene)) return scene;
      const theirs = scenes.filter((each) => each.seat === scene.seat && dropped.includes(each));
      if (theirs[0] !== scene) return [];
      const battles = theirs.reduce((sum, each) => sum + (each.battles ?? 0), 0);
      const moves = theirs.reduce((sum, each) => sum + (each.moves ?? +!each.battles), 0);
      const { seat, who, seq } = theirs.at(-1);
      const say = summary(who, battles, moves);
      const was = theirs.flatMap((each) => each.was);
      return { do: "say", isCount: true, rank: 0, ms: 1400, seat, who, seq, battles, moves, say, was };
    });
  }

  function play(scenes = []) {
    queue = shortened([...queue, ...scenes.map((scene) => ({ ...scene }))]);
    if (playing) dress(), keepSuspense();
    else if (queue.length && !document.hidden) next();
  }

  function skip() {
    queue = [];
    if (playing) next();
  }

  function receive() {
    const template = holder.querySelector("template");
    if (!template) return;
    template.remove();
    const { scenes, waits, anew } = JSON.parse(template.dataset.script);
    const art = template.content.firstChild.children;
    scenes.forEach((scene, n) => (scene.was = [...art[n].children]));
    if (anew || scenes.some(isOwn)) skip();
    // The reel runs from the end of the reader's last turn.
    if (anew || (reel.length && isOwn(reel.at(-1)) && !scenes.every(isOwn))) reel = [];
    reel = shortened([...reel, ...scenes]);
    $("#table")?.classList.toggle("has-reel", reel.length > 0);
    const watched = (waits !== undefined && stored("watched")?.[viewer]) || 0;
    const unseen = waits ? [] : scenes.filter(({ seq }) => seq > watched);
    if (!calm.matches) owed.push(...unseen.flatMap(({ cards = [] }) => cards).filter(({ seat }) => `${seat}` === reader));
    if (!waits) play(unseen);
    countHand();
  }

  async function setSound(on) {
    $("#sound").setAttribute("aria-pressed", on);
    sounds = null;
    if (!on) return;
    const loaded = await import($("#sound").dataset.from).catch(() => null);
    if (!loaded) return setSound(false);
    if ($("#sound").matches("[aria-pressed=true]")) sounds = loaded.play;
  }

  // A tap skips, and still does whatever it would have done.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#sound")) {
      const on = !target.closest("[aria-pressed=true]");
      stored("sound", on);
      setSound(on).then(() => sound("card"));
    } else if (!target.matches(".tap-guard")) skip();
    if (!target.closest(".again")) return;
    frame.scrollIntoView({ block: "nearest" });
    play(reel);
  }, true);

  document.addEventListener("keydown", ({ key }) => key === "Escape" && skip());
  document.addEventListener("visibilitychange", () => play());
  addEventListener("scroll", () => playing && aim(), { passive: true });
  $("#table")?.addEventListener("reply:placed", () => (playing && dress(), receive())); // the board is redrawn
  new MutationObserver(receive).observe(holder, { childList: true });

  if ($("#sound")) {
    $("#sound").hidden = false;
    setSound(!!stored("sound"));
  }
  receive();
  return { skip, ended: () => new Promise((resolve) => (playing ? waiting.push(resolve) : resolve())) };
})();
