const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// On a phone a wide table's rows are stacked, and each cell shows its own heading.
function labelCells(within) {
  for (const cell of within.querySelectorAll(".stacked td")) {
    cell.dataset.label = cell.closest("table").tHead.rows[0].cells[cell.cellIndex].textContent;
  }
}
labelCells(document);

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const numeric = "value" in body.rows[0].cells[heading.cellIndex].dataset;
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
  const rows = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: cell.dataset.value ?? cell.textContent.trim() };
  });
  const order = (a, b) => (descending ? -1 : 1) * (numeric ? a - b : a.localeCompare(b));
  rows.sort((a, b) => !a.key - !b.key || order(a.key, b.key)); // blanks go last either way
  body.append(...rows.map(({ row }) => row));
}

for (const heading of document.querySelectorAll(".sortable thead th:not(.plot)")) {
  heading.replaceChildren(element("button", { onclick: () => sortBy(heading) }, heading.textContent));
}
