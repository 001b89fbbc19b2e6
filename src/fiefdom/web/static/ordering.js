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
  if (target.id !== "sheet") return;
  document.querySelector("main > .note.good")?.remove(); // it told of an earlier change
  target.querySelector("[data-show]")?.scrollIntoView({ block: "center" });
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")?.value.trim()) event.preventDefault();
});
