// Runs in the page before its own scripts. Times are in milliseconds since 1970, so that two pages' agree.
window.stopwatch = (() => {
  const now = () => performance.timeOrigin + performance.now();
  const shown = () => document.querySelector("#status").dataset;
  const isBusy = () => document.querySelector("#table").hasAttribute("aria-busy");

  // A message sent from a frame's callback arrives once that frame has been drawn.
  const afterThisFrame = () =>
    new Promise((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(now());
      port2.postMessage(0);
    });

  const painted = (isSo) =>
    new Promise((done) => {
      const look = () => (isSo() ? done(afterThisFrame()) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    });

  const once = (name) => new Promise((done) => addEventListener(name, done, { once: true, capture: true }));

  async function nextTap() {
    const { focus, version } = shown();
    const tapped = performance.timeOrigin + (await once("pointerup")).timeStamp;
    const isDone = () => !isBusy() && (shown().focus !== focus || shown().version !== version);
    const isTaken = () => (isBusy() && document.querySelector("#table .pressed")) || isDone();
    const [taken, done] = await Promise.all([painted(isTaken), painted(isDone)]);
    return { tapped, taken, done, version: +shown().version, isMove: shown().version !== version };
  }

  // Deferred scripts have all run by DOMContentLoaded, and they wait for the styles.
  const playable = once("DOMContentLoaded")
    .then(() => painted(() => document.querySelector("#move") && performance.getEntriesByType("paint").length))
    .then((at) => at - performance.timeOrigin);

  return { nextTap, playable, versionPainted: (version) => painted(() => shown().version > version) };
})();
