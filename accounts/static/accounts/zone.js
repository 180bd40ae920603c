// Offer the browser's time zone, unless the visitor has already picked one.
for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const known = [...select.options].some((option) => option.value === zone);
  if (known && select.value === "UTC") select.value = zone;
}
for (const input of document.querySelectorAll("input[data-guess-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
