// Says so when a background request fails, and stops a second click from sending a form twice.
const offline = document.getElementById("offline");
document.addEventListener("htmx:afterRequest", (event) => {
  offline.hidden = Boolean(event.detail.successful) || event.detail.xhr.status === 0 && !event.detail.error;
});
document.addEventListener("htmx:sendError", () => { offline.hidden = false; });

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.ariaBusy === "true") return event.preventDefault();
  form.ariaBusy = "true";
  // A download leaves the page in place, so the form must come back by itself.
  setTimeout(() => { form.ariaBusy = null; }, 8000);
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
