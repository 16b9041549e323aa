// Copies the box beside the button. Without HTTPS there is no clipboard, so it is only selected.
document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const box = target.previousElementSibling;
  box.select();
  await navigator.clipboard?.writeText(box.value).then(() => { target.textContent = target.dataset.copy; }, () => {});
});
