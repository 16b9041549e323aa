// The text is one tab stop, with arrow keys between its marked words. Without this script every
// word is a plain link and every action a plain form.
htmx.config.attributesToSettle = []; // Copying a style attribute would break the content policy.
const byId = (id) => document.getElementById(id);
const marked = () => [...document.querySelectorAll("#text .word")];

function setTabStop(stop) {
  for (const word of marked()) word.tabIndex = word === stop ? 0 : -1;
}

function settle() {
  const current = document.querySelector("#text [aria-current], #text [autofocus]");
  setTabStop(current ?? marked()[0]);
  current?.scrollIntoView({ block: "nearest" });
}

function move(word, key) {
  const words = marked();
  const at = words.indexOf(word);
  const places = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: words.length - 1 };
  const next = words[places[key]];
  if (next) {
    setTabStop(next);
    next.focus();
  }
  return key in places;
}

function shortcut(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey) {
    if (target.matches("textarea, input:not([type=checkbox])")) return null;
    return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  }
  if (key === "Escape") return target.matches("textarea") ? null : "close";
  return key === "Enter" && !event.isComposing ? target.dataset.enter : null;
}

document.addEventListener("keydown", (event) => {
  if (event.altKey) return;
  const button = byId(shortcut(event) ?? "");
  button?.click();
  if (button || (event.target.matches("#text .word") && move(event.target, event.key))) {
    event.preventDefault();
  }
});

document.addEventListener("click", (event) => {
  const word = event.target.closest("#text .word");
  if (!word || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  htmx.ajax("GET", word.href, { source: word, target: "#workspace", swap: "outerHTML" });
});

// A reload comes back to the page that is shown, even after an undo on another.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "workspace") return;
  settle();
  if (byId("page")) history.replaceState(null, "", `?page=${byId("page").defaultValue}`);
});
settle();
