// Opens the editor, starts again from another map, and saves.
(() => {
  const visit = crypto.getRandomValues(new Uint32Array(4)).join("-"); // a save sent twice acts once
  let isSaving = false;
  let refused; // the answer to the last save

  function refuse({ error = "", code } = {}) {
    byId("refusal-text").textContent = error;
    byId("refusal").hidden = !error;
    byId("save-as-new").hidden = !["newer_save", "gone"].includes(code);
    byId("save-over").hidden = code !== "newer_save";
    if (error) byId("refusal").focus();
  }

  async function save(url, fields) {
    if (isSaving) return;
    isSaving = true;
    const map = JSON.stringify(draft.map);
    const answer = await ask(url, { map, stamp: visit, ...fields });
    isSaving = Boolean(answer.url);
    refuse(answer);
    refused = answer;
    if (!answer.url) return;
    draft.forget();
    location.assign(answer.url);
  }

  byId("saving").addEventListener("submit", (event) => {
    event.preventDefault();
    save(location.pathname, { base: draft.base });
  });
  byId("save-over").addEventListener("click", () => save(location.pathname, { base: refused.base }));
  byId("save-as-new").addEventListener("click", () =>
    save(refused.code === "gone" ? settings.newUrl : location.pathname, { as_new: "1" }));

  for (const form of document.querySelectorAll(".start")) {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const answer = await ask(`${settings.startUrl}?${new URLSearchParams(new FormData(form))}`);
      refuse(answer);
      if (!answer.map) return;
      draft.replace({ ...answer.map, name: draft.map.name });
      tools.select(null);
      viewport.showAll();
      byId("canvas").scrollIntoView({ block: "nearest" });
    });
  }

  byId("discard").addEventListener("click", () => {
    draft.discard();
    byId("restored").hidden = true;
  });

  byId("editor").hidden = byId("saving").hidden = false;
  byId("restored").hidden = !draft.restore();
  document.addEventListener("editor:changed", () => (byId("outdated").hidden = draft.base === settings.base));
  announce("editor:changed");
})();
