// The map page: the viewer, the panel of the chosen place, and an address that names both.

(() => {
  const atlas = document.querySelector(".atlas");
  const [pane, panel] = [atlas.querySelector(".pane"), document.getElementById("place")];
  const home = atlas.dataset.home.split(" ").filter(Boolean);
  const memory = `map ${location.pathname}`;
  const viewer = new Viewer(pane, {
    onChoose: (area) => choose({ area }),
    onRest: (view) => sessionStorage.setItem(memory, JSON.stringify(view)),
  });
  const heading = () => panel.querySelector("[data-place]");

  function amended(address, changes) {
    const url = new URL(address);
    for (const [name, value] of Object.entries(changes)) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
    return url;
  }

  // The links to other turns keep the chosen place.
  function follow() {
    const area = heading()?.dataset.place;
    for (const link of document.querySelectorAll(".turns a, [data-keeps-place]")) link.href = amended(link.href, { area });
    if (viewer.svg) viewer.point(area);
  }

  async function choose({ area, thing }, { focus = false } = {}) {
    const url = amended(location, { area, thing });
    history.replaceState(null, "", url);
    if (viewer.svg) viewer.point(area);
    htmx.trigger(panel, "htmx:abort");
    await htmx.ajax("GET", atlas.dataset.panel + url.search, { source: panel, target: panel }).catch(() => {});
    follow();
    if (focus) (panel.querySelector("[aria-current]") ?? heading())?.focus({ preventScroll: true });
    atlas.querySelector("#chosen").textContent = focus ? "" : (heading()?.textContent ?? "");
    if (thing) return;
    // On a phone the panel is under the map, and both should be in sight.
    panel.parentElement.scrollTop = 0;
    const { top } = panel.getBoundingClientRect();
    if (top < 0 || top > innerHeight - 250) atlas.scrollIntoView();
  }

  atlas.addEventListener("click", (event) => {
    const { zoom, frame } = event.target.closest("button")?.dataset ?? {};
    if (zoom) viewer.zoom(+zoom);
    if (frame) viewer.frame(frame === "home" ? home : []);
    const link = event.target.closest("[data-choose]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    choose(Object.fromEntries(new URL(link.href).searchParams), { focus: true });
  });

  atlas.querySelector("[role=search]").addEventListener("submit", (event) => {
    event.preventDefault();
    choose({ area: event.target.elements.area.value }, { focus: true });
  });

  async function unroll() {
    pane.hidden = false;
    const response = await fetch(atlas.dataset.drawing).catch(() => null);
    if (!response?.ok) {
      for (const word of pane.children) word.hidden = !word.matches(".torn");
      return;
    }
    viewer.show(await response.text(), () => JSON.parse(sessionStorage.getItem(memory)) ?? viewer.framing(home));
    for (const aid of atlas.querySelectorAll(".compass, .keys")) aid.hidden = false;
    follow();
  }

  unroll();
})();
