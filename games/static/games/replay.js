// Every control is a link or a form that works by itself. This only spares the page loads.
(() => {
  const byId = (id) => document.getElementById(id);
  const root = byId("replay");
  const slider = byId("slider");
  const playButton = byId("play");
  const log = byId("replay-log");
  const playOn = byId("replay-play-on");
  const linkTo = (step) => root.dataset.link + step;
  const stepOf = (link) => Number(new URL(link.href).searchParams.get("step"));

  const LEAST_PACE_FOR_SCENES = 500;

  let shown = Number(slider.value);
  let wanted = shown;
  let loading = null;
  let playing = null;
  let isWatching = false; // as against searching, by the slider or at speed
  let addressTimer;
  let chosen = {}; // under "Play on from here", by the id of each list

  function centreLog() {
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = log.querySelector(`li a[href$="step=${shown}"]`);
    line?.setAttribute("aria-current", "step");
    log.scrollTop = line ? line.offsetTop - (log.clientHeight - line.offsetHeight) / 2 : 0;
  }

  // Safari refuses more than a hundred changes of address in a short while.
  function noteAddress(place = "") {
    clearTimeout(addressTimer);
    try {
      history.replaceState(null, "", linkTo(shown) + place);
    } catch {
      addressTimer = setTimeout(noteAddress, 1000);
    }
  }

  function playOnChoices() {
    const lists = [...playOn.querySelectorAll("select")];
    return Object.fromEntries(lists.map((list) => [list.id, list.value]));
  }

  // A side that is out at this position is chosen again at one where it is in.
  function restorePlayOn() {
    for (const [id, value] of Object.entries(chosen)) {
      const option = byId(id)?.querySelector(`[value="${value}"]`);
      if (option) option.selected = true;
    }
  }

  function pointLinkAt(step) {
    const field = byId("link").querySelector("#to-copy, [name=step]");
    if (field) field.value = field.value.replace(/\d+$/, step);
    if (byId("check-dice")) byId("check-dice").href = `${linkTo(step)}&show=dice#dice`;
    if (byId("copy")) byId("copy").textContent = t("Copy link");
  }

  function show(step, reply) {
    const logHadFocus = log.contains(document.activeElement);
    if (playOn?.closest("details").open) chosen = { ...playOnChoices(), ...chosen };
    playback.skip();
    if (!isWatching) reply.getElementById("scenes").remove();
    for (const part of reply.querySelectorAll("body > div")) {
      byId(part.id)?.replaceChildren(...part.childNodes);
    }
    restorePlayOn();
    pointLinkAt(step);
    const jumps = JSON.parse(reply.getElementById("jumps").textContent);
    for (const link of root.querySelectorAll("[data-jump]")) {
      link.href = linkTo(jumps[link.dataset.jump]);
      link.setAttribute("aria-disabled", jumps[link.dataset.jump] === step);
    }
    slider.max = jumps.end; // a running game grows
    shown = step;
    centreLog();
    if (logHadFocus) log.querySelector("[aria-current]")?.focus({ preventScroll: true });
    noteAddress();
  }

  // One request at a time, always for the latest wish, so that scrubbing builds no queue.
  async function catchUp() {
    try {
      while (shown !== wanted) {
        const step = wanted;
        const response = await fetch(linkTo(step), {
          headers: { "X-Fragment": log.firstElementChild.dataset.page },
          signal: AbortSignal.timeout(15000),
        });
        if (!response.ok) throw new Error(response.statusText);
        show(step, new DOMParser().parseFromString(await response.text(), "text/html"));
      }
      byId("replay-trouble").hidden = true;
    } catch {
      slider.value = wanted = shown;
      byId("replay-trouble").hidden = false;
      setPlaying(false);
    }
  }

  function go(step, watch = true) {
    isWatching = watch;
    slider.value = wanted = Math.max(0, Math.min(step, Number(slider.max)));
    if (wanted !== shown) loading ??= catchUp().finally(() => (loading = null));
    return loading;
  }

  async function jump(name) {
    setPlaying(false);
    if (name.startsWith("action")) return go(wanted + (name === "action_on" ? 1 : -1));
    while (loading) await loading; // where it leads depends on the position on its way
    return go(stepOf(root.querySelector(`[data-jump="${name}"]`)));
  }

  function setPlaying(on) {
    playing = on ? {} : null;
    // Translators: the button that stops and starts a replay, as on a video player.
    playButton.textContent = on ? t("Pause") : t("Play");
    byId("replay-now").setAttribute("aria-live", on ? "off" : "polite");
  }

  async function play() {
    setPlaying(true);
    const run = playing;
    let step = wanted < slider.max ? wanted + 1 : 0;
    while (playing === run) {
      const pace = byId("pace").value;
      const pause = new Promise((done) => setTimeout(done, pace));
      await go(step++, pace >= LEAST_PACE_FOR_SCENES);
      await playback.ended();
      if (playing === run && step > slider.max) setPlaying(false);
      await pause;
    }
  }

  playButton.addEventListener("click", () => (playing ? setPlaying(false) : play()));

  playOn?.addEventListener("change", ({ target }) => (chosen[target.id] = target.value));

  slider.addEventListener("input", () => {
    setPlaying(false);
    go(Number(slider.value), false);
  });

  root.addEventListener("click", (event) => {
    const link = event.target.closest("[data-jump], #replay-log a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setPlaying(false);
    link.dataset.jump ? jump(link.dataset.jump) : go(stepOf(link));
  });

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select, #to-copy")) return;
    const unit = event.shiftKey ? "turn" : "action";
    const keys = { ArrowLeft: `${unit}_back`, ArrowRight: `${unit}_on` };
    // Elsewhere these two scroll the page.
    if (event.target === slider) Object.assign(keys, { ArrowUp: "round_on", ArrowDown: "round_back" });
    if (!keys[event.key]) return;
    event.preventDefault();
    jump(keys[event.key]);
  });

  for (const id of ["play", "pace", "keys"]) byId(id).hidden = false;
  centreLog();
  if (root.dataset.link.includes("key=")) noteAddress(location.hash);
})();
