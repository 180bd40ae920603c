// A practice table's moves are in its address, so the page and the browser follow each reply's.
(() => {
  function follow() {
    const { page, focus } = document.querySelector("#status").dataset;
    document.querySelector("#table").dataset.page = page;
    try {
      history.replaceState(history.state, "", (page + focus).replace(/\?$/, ""));
    } catch {
      // Safari allows only so many changes in a few seconds.
    }
  }

  // On a phone, the last move may have been made far below the banner.
  function showVerdict() {
    if (document.querySelector("#banner [data-final]")?.getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  document.addEventListener("htmx:afterOnLoad", follow);
  document.addEventListener("htmx:afterOnLoad", showVerdict);
  addEventListener("popstate", follow);
})();
