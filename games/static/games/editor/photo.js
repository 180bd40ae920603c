// A photo behind the map, to trace. It is never sent or stored.
(() => {
  const [photo, chooser] = [byId("photo"), byId("photo-file")];

  function show(url) {
    URL.revokeObjectURL(photo.getAttribute("href") ?? "");
    if (url) photo.setAttribute("href", url);
    else photo.removeAttribute("href");
    byId("canvas").classList.toggle("tracing", Boolean(url));
    byId("remove-photo").hidden = !url;
  }

  chooser.addEventListener("change", () => {
    if (!chooser.files.length) return;
    const image = new Image();
    image.onerror = () => {
      URL.revokeObjectURL(image.src);
      byId("bad-photo").hidden = false;
    };
    image.onload = () => {
      byId("bad-photo").hidden = true;
      show(image.src);
      // An empty map takes the photo's shape.
      const scale = Math.min(draft.map.width, draft.map.height) / Math.min(image.width, image.height);
      if (!draft.map.islands.length) draft.edit(() => edits.resize([image.width * scale, image.height * scale]));
      byId("canvas").scrollIntoView({ block: "center" });
    };
    image.src = URL.createObjectURL(chooser.files[0]);
  });

  byId("remove-photo").addEventListener("click", () => {
    show(null);
    chooser.value = "";
    chooser.focus();
  });
})();
