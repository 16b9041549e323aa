// The larger, more widely spaced text. It loads before the page is drawn, so nothing jumps.
{
  const root = document.documentElement;
  const show = () => document.getElementById("large-text").setAttribute("aria-pressed", root.classList.contains("large-text"));
  try { root.classList.toggle("large-text", localStorage.getItem("large-text") === "true"); } catch { /* Storage is off. */ }
  addEventListener("DOMContentLoaded", () => {
    show();
    document.getElementById("large-text").addEventListener("click", () => {
      const on = root.classList.toggle("large-text");
      show();
      try { localStorage.setItem("large-text", on); } catch { /* It then lasts for this page. */ }
    });
  });
}
