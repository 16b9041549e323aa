// Each question is a new page. Starting at its heading leaves the first word one Tab away.
document.getElementById("question")?.focus({ preventScroll: true });
