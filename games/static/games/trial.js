// Draws a trial's report again when follow.js finds that more games have been played.
document.addEventListener("follow:changed", async () => {
  let fresh;
  try {
    const reply = await fetch(location.href);
    fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#report");
  } catch {
    return; // follow.js says so again
  }
  if (!fresh) return;
  const shown = document.querySelector("#report");
  const focused = document.activeElement.closest("#report [id]")?.id;
  for (const fold of fresh.querySelectorAll("details")) fold.open = document.getElementById(fold.id)?.open;
  shown.replaceWith(fresh);
  if (focused) document.querySelector(`summary:is(#${focused} > *), button#${focused}`)?.focus({ preventScroll: true });
  if (!fresh.querySelector("progress")) document.querySelector("#trial-news").textContent = t("The trial is over.");
});
