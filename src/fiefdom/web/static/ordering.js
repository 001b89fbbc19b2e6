// Comforts for the Orders page and its forms.

document.addEventListener("input", ({ target }) => {
  // The server ranks ticked boxes by these, so that a list keeps the order in which it was ticked.
  if ("ranked" in target.dataset && target.checked) {
    const rank = Object.assign(document.createElement("input"), { type: "hidden", name: `${target.name}~`, value: target.value });
    target.closest("fieldset").append(rank);
  }
  if (target.matches(".catalogue [data-filter]")) {
    document.querySelectorAll(".catalogue details").forEach((chapter, at) => (chapter.open = target.value.trim() !== "" || at === 0));
  }
}, { capture: true });

document.addEventListener("htmx:afterSettle", ({ target }) => {
  // The verdict may have grown over the field that is being typed in.
  if (target.closest(".outcome") && document.activeElement.matches(".builder :is(input, textarea):not([type=checkbox])")) {
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
  if (target.id !== "sheet") return;
  document.querySelector("main > .note.good")?.remove(); // it told of an earlier change
  target.querySelector("[data-show]")?.scrollIntoView({ block: "center" });
});

// Unsaved text is warned of on leaving. Phones may skip the warning, so it is also kept.
const sheet = document.getElementById("ordering");
if (sheet) {
  const fields = sheet.elements;
  const kept = JSON.parse(sessionStorage.getItem(location.pathname));
  if (kept?.text && !fields.text.value) {
    fields.text.value = kept.text;
    if (fields.mode && kept.mode) fields.mode.value = kept.mode;
    document.addEventListener("htmx:load", () => htmx.trigger(fields.text, "input"), { once: true });
  }
  addEventListener("pagehide", () => {
    sessionStorage.setItem(location.pathname, JSON.stringify({ text: fields.text.value, mode: fields.mode?.value }));
  });
  addEventListener("beforeunload", (event) => {
    if (fields.text.value.trim()) event.preventDefault();
  });
  // The order ran at once, and the page is about to be left for its outcome.
  sheet.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.getResponseHeader("HX-Redirect")) fields.text.value = "";
  });
}
