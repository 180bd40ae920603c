// Opens and closes sheets with no request, from the pieces that came with the last reply.
// games/table/sheet_contents.py says what each sheet holds and lights: nothing here knows a rule.
const prebuiltSheets = (() => {
  const $ = (selector) => document.querySelector(selector);
  const all = (selector) => document.querySelectorAll(selector);
  const isle = (place) => $(`#isle${place}`);
  const asText = (text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt()};`);

  // They are half of a reply's text, so they are lifted out, to be read when a finger comes down.
  let lifted, parsed;
  const lift = (reply) => reply.replace(/ data-sheets='([^']*)'/, (_, json) => (([lifted, parsed] = [json]), ""));
  const ENTITIES = { "&amp;": "&", "&#39;": "'", "&gt;": ">" };
  const text = () => $("#prebuilt-sheets").dataset.sheets ?? lifted.replace(/&(amp|#39|gt);/g, (entity) => ENTITIES[entity]);
  const sent = () => (parsed ??= JSON.parse(text()));
  addEventListener("pointerdown", sent);

  // What a link's query opens, or nothing if the server must be asked.
  function find(query) {
    const { ids = [], sites = [], islands, plans, sheets, rest } = sent();
    const { island, boat, show = "" } = Object.fromEntries(new URLSearchParams(query));
    if (!island && !show) return { focus: {}, ...rest };
    const lighting = (places = []) => Object.fromEntries([...sites, ...places].map((at) => [at, "option"]));
    if (!island) return sheets[show] && { ...sheets[show], focus: { show }, marks: lighting(sheets[show].lit) };

    const at = ids.indexOf(island);
    const from = ids.indexOf(boat);
    const sheet = (show ? plans : islands ?? plans)?.[at];
    if (!sheet) return;
    const port = islands?.[from];
    const arrives = !show && port?.lit?.includes(at);
    const sails = sheet.lit ? at : arrives ? from : -1;
    return {
      ...sheet,
      ...(arrives && { voyages: [port.boat], tail: [], ...course(from, at) }),
      at,
      focus: { island, ...(from >= 0 && { boat }), ...(show && { show }) },
      marks: { ...lighting(islands?.[sails]?.lit), [at]: "selected" },
      mode: show ? "show=plan&" : sails < 0 ? "" : `boat=${encodeURIComponent(ids[sails])}&`,
    };
  }

  function centreOf(place) {
    const { e, f } = isle(place).querySelector(".isle").transform.baseVal[0].matrix;
    return { x: e, y: f };
  }

  // As games/drawing/overlays.py draws a voyage. It sends those that bend or wrap.
  function course(source, target) {
    const [under, over] = sent().detours?.[`${source} ${target}`] ?? [];
    if (under) return { under, over };
    const [from, to] = [source, target].map(centreOf);
    const [across, down] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(across, down);
    const tip = length - 90;
    const turned = `translate(${from.x} ${from.y})rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
    const opening = `<g class="arrow sailed ${$("#table").className.match(/seat-\d/)}"><g transform="${turned}">`;
    const line = `d="M0 0Q${length / 2} ${-length / 6} ${tip - 26} -5"`;
    return {
      under: `${opening}<path class="foam" ${line}/><path class="wake" ${line}/></g></g>`,
      over: `${opening}<path d="M${tip} 0l-27-20-6 29z"/></g></g>`,
    };
  }

  function drawSheet({ title, at, head, voyages = [], tiles = [], tail = [] }, link) {
    const { pieces, ids, islands } = sent();
    const filled = (entry) => {
      const [piece, place = at] = [entry].flat();
      return pieces[piece]
        .replaceAll("<id-in-json>", () => asText(JSON.stringify(ids[place]).slice(1, -1)))
        .replaceAll("<id-in-url>", () => asText(encodeURIComponent(ids[place])))
        .replaceAll("<name>", () => asText(islands[place].title));
    };
    // Translators: A button that closes a panel.
    const close = asText(t("Close"));
    $(".tray").insertAdjacentHTML(
      "beforeend",
      `<section id="sheet" class="sheet" tabindex="-1" aria-labelledby="sheet-title">
        <h2 id="sheet-title">${asText(title)}</h2><a class="close" href="${asText(link)}" aria-label="${close}">×</a>
        ${[...head, ...voyages, ...tiles, ...tail].map(filled).join("")}</section>`,
    );
  }

  function mark(island, kind) {
    if (island.classList.contains(kind)) return;
    const { spoken } = sent();
    const said = spoken[island.classList[0]]; // at the end of its title
    island.setAttribute("class", kind);
    if (island.id.startsWith("land")) return;
    const title = island.firstElementChild;
    const bare = said ? title.textContent.slice(0, -said.length - 1) : title.textContent;
    title.textContent = spoken[kind] ? `${bare} ${spoken[kind]}` : bare;
    if (title.nextElementSibling.matches("use")) title.nextElementSibling.remove();
    if (!spoken[kind]) return;
    const { x, y } = centreOf(island.id.slice(4));
    title.insertAdjacentHTML("afterend", `<use href="#art-${kind}" class="lit-up" x="${x}" y="${y}"/>`);
  }

  function drawArrows({ under = "", over = "" }) {
    for (const arrow of all("#map .board > :is(.arrow, .battle-box)")) arrow.remove();
    isle(0).insertAdjacentHTML("beforebegin", under);
    const attack = $("#map .board > a:not([id])");
    (attack ?? $("#map .board")).insertAdjacentHTML(attack ? "beforebegin" : "beforeend", over);
  }

  function lightLanes(place) {
    const { x, y } = place === undefined ? {} : centreOf(place);
    const lanes = $("#map .lanes").getAttribute("d").split(/(?=M)/);
    const ends = new RegExp(`^M${x} ${y}[Qm]|[ L]${x} ${y}$`);
    const own = lanes.filter((lane) => ends.test(lane));
    $("#map .open-lanes").setAttribute("d", own.join(""));
  }

  function draw(sheet) {
    const link = `?${$("#table").dataset.page.split("?")[1]}`;
    $("#sheet")?.remove();
    if (sheet.title) drawSheet(sheet, link);
    $("#play").classList.toggle("has-sheet", Boolean(sheet.title));
    $("#status").dataset.focus = new URLSearchParams(sheet.focus);
    for (const way of all("#map .board > a")) {
      const island = way.getAttribute("href").split("island=").pop();
      const href = `${link}${sheet.mode ?? ""}island=${island}`;
      if (way.getAttribute("href") !== href) way.setAttribute("href", href);
      if (way.id) mark(way, sheet.marks[way.id.slice(4)] ?? "unmarked");
    }
    lightLanes(sheet.at);
    drawArrows(sheet);
  }

  return { lift, sent, find, draw, course, drawArrows };
})();
