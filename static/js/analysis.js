// The left and right arrows turn the page, except where they already mean something.
document.addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (!rel || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.closest("input, select, textarea, .scroll")) return;
  if ([...document.querySelectorAll("textarea")].some((box) => box.value)) return; // An unsaved comment.
  document.querySelector(`.pager a[rel=${rel}]`)?.click();
});

// A review form that has just replaced its button takes the focus.
document.addEventListener("htmx:load", (event) => {
  if (event.target.matches("article")) event.target.querySelector("select")?.focus();
});

// Asking for a run to be right or wrong also chooses the run.
document.addEventListener("change", (event) => {
  if (event.target.matches(".pick select") && event.target.value) {
    event.target.closest(".pick").querySelector("input").checked = true;
  }
});
