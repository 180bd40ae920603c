// A #copy button for the field #to-copy.
(() => {
  const field = document.getElementById("to-copy");
  const button = document.getElementById("copy");
  field.addEventListener("focus", () => field.select());
  // There is no clipboard on a page served over plain HTTP.
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = t("Copied");
  });
})();
