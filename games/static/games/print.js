// Without this, the page says to use the browser's own Print.
const printButton = document.getElementById("print");
printButton.hidden = false;
printButton.addEventListener("click", () => print());
