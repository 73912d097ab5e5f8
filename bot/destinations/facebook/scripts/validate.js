/** The names of the entries that are not valid CSS selectors. */
function validate(markup) {
  const invalid = [];
  for (const section of ["selectors", "stop_selectors"]) {
    for (const [key, selector] of Object.entries(markup[section])) {
      try {
        // In a list, as it will be used: on its own, an unclosed bracket is forgiven.
        document.querySelector(`${selector}, html`);
      } catch {
        invalid.push(`${section}.${key}`);
      }
    }
  }
  return invalid;
}
