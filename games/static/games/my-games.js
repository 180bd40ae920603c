// On a home screen this is the first page and has no reload button, so it renews itself on waking.
const STALE_AFTER_MS = 20_000;
const loadedAt = Date.now();

document.addEventListener("visibilitychange", () => {
  const stale = Date.now() - loadedAt > STALE_AFTER_MS;
  if (stale && !document.hidden && navigator.onLine) location.reload();
});
