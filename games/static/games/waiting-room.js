const link = document.getElementById("invitation-link");
const button = document.getElementById("copy-link");

link?.addEventListener("focus", () => link.select());

// There is no clipboard on a page served over plain HTTP; the link can still be selected.
if (button && navigator.clipboard) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    link.select();
    await navigator.clipboard.writeText(link.value);
    button.textContent = "Copied";
  });
}
