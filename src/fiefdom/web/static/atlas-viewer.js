// Pans and zooms a drawing in a pane. While a hand moves it, the browser only shifts pixels that it
// has already painted. The drawing is painted anew when the hand rests, with only the marks in sight.

const OVERHANG = 0.35; // of the pane, painted beyond each of its edges
const MOST_MARKS = 1600; // of one layer's detail, when seen from further than LEGIBLE
const LEGIBLE = 0.6;
const CLOSEST = 3;
const REST = 110; // milliseconds
const SLOP = 6; // pixels that a tap may stray
const STRIDE = 70; // pixels for each press of an arrow

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function spotOf(mark) {
  const moved = mark.getAttribute("transform")?.match(/[-\d.]+/g);
  const [x, y] = moved ?? ["x", "y"].map((axis) => mark.dataset[axis] ?? mark.getAttribute(axis));
  return { x: +x, y: +y };
}

class Viewer {
  #pointers = new Map();
  #layers = [];

  // `view` is the drawing's point in the middle of the pane, and the pixels to each of its units.
  constructor(pane, { onChoose, onRest }) {
    Object.assign(this, { pane, onChoose, onRest });
  }

  show(source, view) {
    // The marks are taken out before the drawing joins the page, which would lay them all out.
    const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    this.#layers = Array.from(svg.querySelectorAll("[data-strewn]"), (group) => {
      const marks = Array.from(group.children, (mark) => ({ mark, ...spotOf(mark) }));
      group.replaceChildren();
      return { group, marks, shown: new Set() };
    });
    this.areas = new Map(this.#layers.flatMap(({ marks }) => marks.filter(({ mark }) => mark.dataset.area).map((spot) => [spot.mark.dataset.area, spot])));
    const [left, top, width, height] = svg.getAttribute("viewBox").split(" ").map(Number);
    this.bounds = { left, top, right: left + width, bottom: top + height };
    this.reach = Math.sqrt((width * height) / this.areas.size);
    this.ring = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
    this.ring.classList.add("ring");
    svg.setAttribute("aria-hidden", "true");
    this.svg = svg;
    this.sheet = document.createElement("div");
    this.sheet.className = "sheet";
    this.sheet.style.inset = `${-100 * OVERHANG}%`;
    this.#look(view());
    this.#paint();
    this.sheet.append(svg);
    this.pane.replaceChildren(this.sheet);
    this.pane.style.background = svg.dataset.background;
    this.#listen();
  }

  // The view of some areas with their surroundings or, given none, of the whole drawing.
  framing(ids = []) {
    const spots = ids.map((id) => this.areas.get(id)).filter(Boolean);
    const [xs, ys, around] = [spots.map(({ x }) => x), spots.map(({ y }) => y), Math.min(1.6 * this.reach, 220)];
    const { left, top, right, bottom } = spots.length
      ? { left: Math.min(...xs) - around, top: Math.min(...ys) - around, right: Math.max(...xs) + around, bottom: Math.max(...ys) + around }
      : this.bounds;
    const scale = Math.min(this.pane.clientWidth / (right - left), this.pane.clientHeight / (bottom - top), 1.3);
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  frame(ids) {
    this.isKeyed = false;
    this.go(this.framing(ids));
  }

  go(view) {
    this.#look(view);
    const { x, y, scale } = this.view;
    const was = this.painted;
    this.sheet.style.transform = `translate(${(was.x - x) * scale}px, ${(was.y - y) * scale}px) scale(${scale / was.scale})`;
    clearTimeout(this.resting);
    const spare = (along, size) => ((0.5 + OVERHANG) * size * scale) / was.scale - Math.abs(along) * scale - size / 2;
    const isBare = Math.min(spare(was.x - x, this.pane.clientWidth), spare(was.y - y, this.pane.clientHeight)) < 0;
    if (isBare && scale === was.scale) this.#paint();
    else if (!this.#pointers.size) this.resting = setTimeout(() => this.#paint(), REST);
  }

  // Keeps what lies `at` an offset from the pane's middle where it is.
  zoom(factor, at = { x: 0, y: 0 }) {
    const { x, y, scale } = this.view;
    const closer = clamp(scale * factor, this.framing().scale, CLOSEST);
    this.go({ x: x + at.x / scale - at.x / closer, y: y + at.y / scale - at.y / closer, scale: closer });
  }

  pan(dx, dy) {
    const { x, y, scale } = this.view;
    this.go({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  // Rings an area, and brings it into sight.
  point(id) {
    const spot = this.areas.get(id);
    this.ring.replaceChildren(...(spot ? [spot.mark.cloneNode(), spot.mark.cloneNode()] : []));
    for (const outline of this.ring.children) outline.removeAttribute("data-area");
    if (!spot) return;
    const { x, y, scale } = this.view;
    const isInSight = Math.abs(spot.x - x) * scale < this.pane.clientWidth / 2 && Math.abs(spot.y - y) * scale < this.pane.clientHeight / 2;
    if (!isInSight) this.go({ x: spot.x, y: spot.y, scale: Math.max(scale, 0.6) });
  }

  #look({ x, y, scale }) {
    const { left, top, right, bottom } = this.bounds;
    scale = clamp(scale, this.framing().scale, CLOSEST);
    // The keyboard chooses what is in the middle, so it may bring an edge that far in.
    const within = (at, low, high, size) => {
      const half = Math.min((high - low) / 2, this.isKeyed ? 0 : size / 2 / scale);
      return clamp(at, low + half, high - half);
    };
    this.view = { x: within(x, left, right, this.pane.clientWidth), y: within(y, top, bottom, this.pane.clientHeight), scale };
  }

  #paint() {
    const { x, y, scale } = (this.painted = this.view);
    const [across, down] = [this.pane.clientWidth, this.pane.clientHeight].map((size) => (size * (0.5 + OVERHANG)) / scale);
    for (const { group, marks, shown } of this.#layers) {
      const near = marks.filter((spot) => Math.abs(spot.x - x) < across + 2 * this.reach && Math.abs(spot.y - y) < down + 2 * this.reach);
      const isBlur = group.dataset.strewn === "detail" && near.length > MOST_MARKS && scale < LEGIBLE;
      const wanted = new Set(isBlur ? [] : near.map(({ mark }) => mark));
      for (const mark of shown) if (!wanted.has(mark)) shown.delete(mark), mark.remove();
      for (const mark of wanted) if (!shown.has(mark)) shown.add(mark), group.append(mark);
    }
    this.svg.setAttribute("viewBox", [x - across, y - down, 2 * across, 2 * down].join(" "));
    this.sheet.style.transform = "";
    this.onRest(this.view);
  }

  #offset({ clientX, clientY }) {
    const box = this.pane.getBoundingClientRect();
    return { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
  }

  // From afar there are no shapes to hit, so the nearest middle decides.
  #choose(at) {
    const box = this.pane.getBoundingClientRect();
    const hit = document.elementFromPoint(box.left + box.width / 2 + at.x, box.top + box.height / 2 + at.y)?.dataset.area;
    const [x, y] = [this.view.x + at.x / this.view.scale, this.view.y + at.y / this.view.scale];
    const away = (spot) => Math.hypot(spot.x - x, spot.y - y);
    const nearest = [...this.areas.values()].reduce((one, other) => (away(other) < away(one) ? other : one));
    const id = hit ?? (!nearest.mark.isConnected && away(nearest) < this.reach ? nearest.mark.dataset.area : null);
    if (id) this.onChoose(id);
  }

  #listen() {
    const { pane } = this;
    const pointers = this.#pointers;
    let strayed = 0;
    pane.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      clearTimeout(this.resting);
      strayed = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, this.#offset(event));
      pane.setPointerCapture(event.pointerId);
    });
    pane.addEventListener("pointermove", (event) => {
      const from = pointers.get(event.pointerId);
      if (!from) return;
      const to = this.#offset(event);
      pointers.set(event.pointerId, to);
      strayed += Math.hypot(to.x - from.x, to.y - from.y);
      this.isKeyed &&= strayed < SLOP;
      const other = [...pointers.values()].find((each) => each !== to);
      const gap = (finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
      if (other) this.zoom(gap(to) / gap(from), { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
      this.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    });
    const lift = (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (this.view !== this.painted) this.go(this.view);
      if (event.type === "pointerup" && strayed < SLOP) this.#choose(this.#offset(event));
    };
    pane.addEventListener("pointerup", lift);
    pane.addEventListener("pointercancel", lift);
    pane.addEventListener("wheel", (event) => {
      event.preventDefault();
      // A pinch on a trackpad comes as small turns of the wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      this.zoom(Math.exp(-clamp(pixels, -200, 200) / 450), this.#offset(event));
    }, { passive: false });
    pane.addEventListener("keydown", (event) => {
      const stride = event.shiftKey ? 4 * STRIDE : Math.min(STRIDE, (this.reach * this.view.scale) / 2);
      const act = {
        ArrowLeft: () => this.pan(stride, 0),
        ArrowRight: () => this.pan(-stride, 0),
        ArrowUp: () => this.pan(0, stride),
        ArrowDown: () => this.pan(0, -stride),
        "+": () => this.zoom(1.4),
        "=": () => this.zoom(1.4),
        "-": () => this.zoom(1 / 1.4),
        Enter: () => this.#choose({ x: 0, y: 0 }),
      }[event.key];
      if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.isKeyed = true;
      act();
    });
    addEventListener("resize", () => this.go(this.view));
  }
}
