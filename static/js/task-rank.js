// Ordering words with ties. `steps` is a list of groups of words, easiest first.
document.addEventListener("task:shown", () => {
  const root = document.querySelector(".rank");
  if (!root) return;
  const pool = root.querySelector(".pool"), list = root.querySelector(".steps");
  const words = [...root.querySelectorAll(".word")], past = [];
  const field = (word) => word.querySelector("input");
  const placeOf = (word) => steps.findIndex((group) => group.includes(word));
  let steps = words.map((_, n) => words.filter((word) => Number(field(word).value) === n + 1)).filter((group) => group.length);
  let dragged = null;

  function draw() {
    list.replaceChildren(...steps.map((group) => {
      const step = document.createElement("li");
      step.append(...group);
      return step;
    }));
    pool.append(...words.filter((word) => placeOf(word) < 0));
    for (const word of words) field(word).value = placeOf(word) + 1 || "";
    root.querySelector("[data-move=tie]").disabled = steps.length < 2;
    root.querySelector("[data-move=undo]").disabled = !past.length;
  }

  // A whole `place` joins that step, and a half makes a new step between two. Null takes it out.
  function put(moved, place) {
    past.push(steps);
    const rest = steps.map((group) => group.filter((word) => !moved.includes(word)));
    if (Number.isInteger(place)) rest[place].push(...moved);
    else if (place !== null) rest.splice(Math.ceil(place), 0, moved);
    steps = rest.filter((group) => group.length);
  }

  function shift(word, by) {
    const at = placeOf(word);
    if (steps[at].length > 1) put([word], at + by / 2);
    else if (steps[at + by]) put([word], at + by);
  }

  function changed() {
    draw();
    const said = steps.map((group, n) => `${root.dataset.said} ${n + 1}: ${group.map((word) => word.dataset.word).join(", ")}.`);
    root.querySelector("[role=status]").textContent = said.join(" ");
    document.dispatchEvent(new Event("task:changed"));
  }

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-move]");
    if (!button) return;
    const word = button.closest(".word"), move = button.dataset.move;
    if (move === "next") put([word], steps.length - 0.5);
    else if (move === "out") put([word], null);
    else if (move === "tie") put(steps.at(-1), steps.length - 2);
    else if (move === "undo") steps = past.pop();
    else shift(word, move === "up" ? -1 : 1);
    changed();
    const onward = pool.querySelector("[data-move=next]") ?? root.closest("form").querySelector(".actions .primary");
    (move === "up" || move === "down" ? button : onward).focus({ preventScroll: true });
  });

  // The middle of a step ties with it. Its edges, and the rest of the list, make a new step.
  function dropPlace({ target, clientY }) {
    if (target.closest(".pool")) return null;
    for (const [n, step] of [...list.children].entries()) {
      const { top, height } = step.getBoundingClientRect();
      if (clientY < top + height * 0.25) return n - 0.5;
      if (clientY < top + height * 0.75) return n;
    }
    return steps.length - 0.5;
  }
  function hint(place) {
    for (const [n, step] of [...list.children].entries()) {
      step.className = { 0: "joins", 0.5: "before", "-0.5": "after" }[place === null ? "" : n - place] ?? "";
    }
  }
  root.addEventListener("dragstart", (event) => {
    dragged = event.target.closest?.(".word");
    if (dragged) event.dataTransfer.setData("text/plain", dragged.dataset.word);
  });
  root.addEventListener("dragover", (event) => {
    if (!dragged) return;
    event.preventDefault();
    hint(dropPlace(event));
  });
  root.addEventListener("drop", (event) => {
    if (!dragged) return;
    event.preventDefault();
    put([dragged], dropPlace(event));
    dragged = null;
    changed();
  });
  root.addEventListener("dragend", () => { dragged = null; hint(null); });
  draw();
});
