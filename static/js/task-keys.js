// The keys printed on the buttons. Single keys work only while the focus is in the task, and not
// in a text box. In a list of yes-or-no questions they answer the current one and move on.
{
  const mark = () => {
    const groups = [...document.querySelectorAll(".yes-no")];
    const current = document.activeElement.closest(".yes-no") ?? groups.find((group) => !group.querySelector(":checked"));
    for (const group of groups) group.classList.toggle("current", group === current);
    return current;
  };
  for (const name of ["task:shown", "focusin", "change"]) document.addEventListener(name, mark);

  document.addEventListener("keydown", (event) => {
    const task = document.getElementById("task"), focused = event.target;
    if (!task || event.ctrlKey || event.metaKey) return;
    const key = event.altKey ? `Alt+${event.code}` : event.key;
    if (!event.altKey && !focused.closest("main")) return;
    if (key === "Enter" && event.repeat) return event.preventDefault();
    if (key === "Enter" && focused.matches("button, a, summary, textarea")) return;
    if (!event.altKey && key !== "Enter" && focused.matches("textarea, input:not([type=radio], [type=checkbox])")) return;
    if (event.isComposing) return;

    const question = /^\d$/.test(key) ? mark() : null;
    const scope = key.startsWith("Arrow") ? focused.closest(".steps .word") : question ?? task;
    const control = [...scope?.querySelectorAll("[data-key]") ?? []].find((each) => each.dataset.key === key && each.offsetParent);
    if (!control) return;
    event.preventDefault();
    if (event.repeat) return;
    if (control.matches("input")) control.focus();
    control.click();
    if (control.matches("summary") && control.parentElement.open) control.parentElement.querySelector("textarea").focus();
    if (question) {
      const groups = [...task.querySelectorAll(".yes-no")], next = groups[groups.indexOf(question) + 1];
      (next ? next.querySelector(":checked") ?? next.querySelector("input") : task.querySelector(".actions .primary")).focus();
    }
  });
}
