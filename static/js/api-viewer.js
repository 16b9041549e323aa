// Starts Swagger UI. Its highlighter writes inline styles and its validator is an outside host.
const viewer = document.getElementById("viewer");
SwaggerUIBundle({
  domNode: viewer,
  url: viewer.dataset.schema,
  deepLinking: false,
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  validatorUrl: null,
});
