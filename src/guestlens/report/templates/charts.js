// Charts are drawn when they come into view, and all of them before printing.
const PRINT_WIDTH = { whole: 990, half: 465 }; // of the cards in print.css
const AXIS = { gridcolor: "#edf0f2", zeroline: false, zerolinecolor: "#b9c1c9", automargin: true, fixedrange: true };
const charts = new Map(); // each chart's element, and the function that gives its figure
const drawn = new Set();
let printing = false;

const jsonIn = (element) => JSON.parse(element.querySelector("script[type='application/json']").textContent);

function loadPlotly() {
  if (window.Plotly) return;
  const script = document.createElement("script");
  script.textContent = document.getElementById("plotly").textContent;
  document.head.append(script);
}

function draw(chart) {
  loadPlotly();
  const { data, layout } = charts.get(chart)();
  const axis = (own) => ({ ...AXIS, ...own, title: { standoff: 8, ...own.title } });
  Plotly.react(chart, data, {
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#3c4956" },
    margin: { l: 8, r: 12, t: 12, b: 8 },
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", itemsizing: "constant" },
    hoverlabel: { bgcolor: "#fff", bordercolor: "#b9c1c9", font: { color: "#1d2935" }, namelength: -1 },
    hovermode: "closest",
    dragmode: false,
    ...layout,
    width: printing ? PRINT_WIDTH[chart.closest(".pair") ? "half" : "whole"] : chart.clientWidth,
    xaxis: axis(layout.xaxis),
    yaxis: axis(layout.yaxis),
  }, { displayModeBar: false });
  if (drawn.has(chart)) return;
  drawn.add(chart);
  chart.on("plotly_click", ({ points: [{ customdata }] }) => {
    if (customdata !== undefined) chart.dispatchEvent(new CustomEvent("evidence", { bubbles: true, detail: customdata }));
  });
}

const nearby = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting && !drawn.has(target)) draw(target);
}, { rootMargin: "300px" });

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) if (drawn.has(target) && target.clientWidth && !printing) draw(target);
});

function addChart(chart, figure) {
  charts.set(chart, figure);
  nearby.observe(chart);
  resized.observe(chart);
}

for (const figure of document.querySelectorAll("figure")) {
  const chart = figure.querySelector(".chart");
  const choice = figure.querySelector("select");
  addChart(chart, () => jsonIn(figure)[choice?.selectedIndex ?? 0]);
  choice?.addEventListener("change", () => draw(chart));
}

addEventListener("beforeprint", () => {
  if (document.body.classList.contains("summary-only")) return;
  const closed = document.querySelectorAll("section:not(#summary) details:not([open])");
  for (const details of closed) details.open = true;
  printing = true;
  for (const chart of charts.keys()) draw(chart);
  addEventListener("afterprint", () => {
    printing = false;
    for (const chart of charts.keys()) draw(chart);
    for (const details of closed) details.open = false;
  }, { once: true });
});
