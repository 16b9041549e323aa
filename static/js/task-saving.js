// Sends an answer and shows the next item. Until the server has it, the answer stays on the
// screen and in the tab's storage, and is sent again. The server stores a repeat only once.
{
  const task = () => document.getElementById("task");
  const slot = `unsent-${task()?.dataset.participant}`;
  let unsent = null, sending = false, timer = 0, delay = 1000;
  let shownAt = performance.now(), hiddenAt = 0, carried = 0, swappedAt = -Infinity;

  const keep = (value) => {
    unsent = value;
    try { value ? sessionStorage.setItem(slot, JSON.stringify(value)) : sessionStorage.removeItem(slot); } catch { /* Storage is off. */ }
  };
  const trouble = (kind) => {
    for (const note of document.querySelectorAll("[data-trouble]")) note.hidden = note.dataset.trouble !== kind;
  };
  const seconds = () => carried + (performance.now() - shownAt) / 1000;
  const begin = () => {
    document.dispatchEvent(new Event("task:shown"));
    const first = ["[data-focus]", "[data-start]", "#question"].map((name) => task().querySelector(name)).find(Boolean);
    first?.focus({ preventScroll: !first.matches("[data-focus]") });
  };

  function show(next) {
    const address = (root) => root.querySelector("form")?.getAttribute("action");
    const same = address(next) === address(task());
    carried = same ? seconds() : 0;
    shownAt = swappedAt = performance.now();
    task().replaceWith(next);
    history.replaceState(null, "", next.dataset.address);
    scrollTo(0, 0);
    begin();
  }

  async function send() {
    if (sending || !unsent) return;
    clearTimeout(timer);
    sending = true;
    const body = new URLSearchParams(unsent.body);
    // Signing in again, here or in another tab, changes the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    if (token) body.set("csrfmiddlewaretoken", token[1]);
    try {
      const headers = { "X-Requested-With": "fetch" };
      const response = await fetch(unsent.address, { method: "POST", body, headers, signal: AbortSignal.timeout?.(20000) });
      if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
      const next = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("task");
      if (!next && response.redirected) return location.assign(response.url); // Sent after signing in.
      keep(null);
      delay = 1000;
      next ? show(next) : trouble("refused");
    } catch {
      trouble("waiting");
      timer = setTimeout(send, delay);
      delay = Math.min(2 * delay, 15000);
    } finally {
      sending = false;
    }
  }

  const fields = (form, action) => {
    const body = new URLSearchParams(new FormData(form));
    body.set("action", action);
    body.set("seconds", seconds().toFixed(2));
    body.set("key", body.get("key") + Date.now().toString(36));
    return { address: form.getAttribute("action"), body: String(body), action };
  };

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-saves]")) return;
    event.preventDefault();
    if (sending) return;
    keep(fields(event.target, event.submitter?.value ?? "save"));
    send();
  }, true);

  // The second half of a double click, or a held key, must not land on the next item.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && performance.now() - swappedAt < 600) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
  // What is sent again is what is on the screen.
  for (const name of ["input", "task:changed"]) document.addEventListener(name, () => {
    const form = document.querySelector("[data-saves]");
    if (unsent && form?.getAttribute("action") === unsent.address) keep(fields(form, unsent.action));
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = performance.now();
    else shownAt += performance.now() - Math.max(hiddenAt, shownAt);
  });
  addEventListener("online", send);
  addEventListener("DOMContentLoaded", () => {
    if (!task()) return;
    begin();
    try { unsent = JSON.parse(sessionStorage.getItem(slot)); } catch { /* Storage is off. */ }
    send();
  });
}
