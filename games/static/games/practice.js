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

  document.addEventListener("htmx:afterOnLoad", follow);
  addEventListener("popstate", follow);
})();
