// What every page has. All of it is a comfort: the pages work without.

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

function enliven(scope) {
  for (const control of scope.querySelectorAll("[data-theme-switch], [data-print], [data-copy], [data-filter-field]")) {
    control.hidden = false;
  }
  // A moment is sent in the game's time zone, and shown in the reader's.
  for (const time of scope.querySelectorAll("time[data-local]")) {
    const style = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
    const language = navigator.languages.find((each) => each.startsWith(root.lang)) ?? root.lang;
    time.textContent = new Date(time.dateTime).toLocaleString(language, style);
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-theme-switch]")) {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (root.dataset.theme = isDark ? "light" : "dark"));
  }
  const copier = target.closest("[data-copy]");
  if (copier) {
    const field = document.getElementById(copier.dataset.copy);
    field.select();
    // There is no clipboard outside HTTPS and localhost. The text is then left selected.
    navigator.clipboard?.writeText(field.value).then(() => copier.classList.add("done"));
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) return;
  const wanted = target.value.trim().toLowerCase();
  for (const item of document.querySelectorAll(target.dataset.filter)) {
    item.hidden = !item.textContent.toLowerCase().includes(wanted);
  }
});

addEventListener("beforeprint", () => {
  for (const rounds of document.querySelectorAll(".rounds")) rounds.open = true;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("connection-lost").hidden = detail.successful !== false && !detail.failed;
});
document.addEventListener("htmx:sendError", () => (document.getElementById("connection-lost").hidden = false));
document.addEventListener("htmx:load", ({ target }) => enliven(target));
enliven(document);
