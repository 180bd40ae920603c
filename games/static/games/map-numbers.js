// Puts a chosen edition's numbers into the form, by the same rule as MapChoiceForm.
(() => {
  const source = document.getElementById("numbers-by-map");
  const numbers = JSON.parse(source.textContent);
  const form = source.closest("form");
  const of = (key) => ({ ...numbers[""], ...numbers[key] });
  // In the capturing phase, so that the estimates are asked for with the new numbers.
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "map") return;
    const before = of(form.elements.numbers_of.value);
    for (const [name, value] of Object.entries(of(target.value))) {
      if (form.elements[name].value === before[name]) form.elements[name].value = value;
    }
    form.elements.numbers_of.value = target.value;
  }, true);
})();
