// Sliders for feasibility, and the ranking and bubbles that follow them.
function setUpLevers(card) {
  const BUBBLES = 25, RANKED = 10, NUMBERED = 5;
  const STEPS = [0, 8, -8, 16, -16, 24, -24, 32, -32, 40, -40, 48, -48];
  const sets = jsonIn(card);
  const choice = card.querySelector("select");
  const chart = card.querySelector(".chart");
  const feasibility = new Map(); // by aspect, so that a setting holds for every hotel
  const percent = (share) => `${Math.round(100 * share)}%`;
  const nodes = () => sets[choice.selectedIndex].nodes;

  function ranked() {
    return nodes().map((node) => {
      const feasible = node.parts.reduce((product, [aspect]) => product * feasibility.get(aspect), 1);
      return { ...node, feasible, attractiveness: feasible * node.gain };
    }).sort((a, b) => b.attractiveness - a.attractiveness);
  }

  // A bubble that would hide behind a better one steps aside, so that each can be clicked.
  function placed(top) {
    const [width, height] = [chart.clientWidth - 70, chart.clientHeight - 60];
    const most = Math.max(...nodes().map((node) => node.guests));
    const done = [];
    for (const [place, node] of ranked().slice(0, width > 400 ? BUBBLES : RANKED).entries()) {
      const size = 12 + 16 * Math.sqrt(node.guests / most);
      const hides = (x) => done.some((other) =>
        Math.hypot((x - other.x) * width, ((node.gain - other.gain) / top) * height) < 0.45 * (size + other.size));
      const x = STEPS.map((pixels) => node.feasible + pixels / width).find((x) => x >= 0 && x <= 1 && !hides(x));
      done.push({ ...node, size, place, leads: place < NUMBERED, x: x ?? node.feasible });
    }
    return done.reverse();
  }

  function bubbles() {
    const top = 1.15 * Math.max(...nodes().map((node) => node.gain));
    const all = placed(top);
    const each = (pick) => all.map(pick);
    return {
      data: [{
        x: each((node) => node.x),
        y: each((node) => node.gain),
        text: each((node) => (node.leads ? `${node.place + 1}` : "")),
        hovertext: each((node) => `${node.label}<br>${node.range} NPS points, ${node.count}, ${percent(node.feasible)} feasible`),
        customdata: each((node) => node.evidence),
        mode: "markers+text",
        hoverinfo: "text",
        textfont: { color: "#fff" },
        cliponaxis: false,
        marker: {
          size: each((node) => node.size),
          color: each((node) => (node.leads ? "#0b5f94" : "#a9cbe2")),
          opacity: each((node) => (node.leads ? 0.92 : 0.6)),
          line: { color: "#fff", width: 1 },
        },
      }],
      layout: {
        height: chart.clientHeight,
        xaxis: { title: { text: "Feasibility" }, tickformat: ".0%", range: [-0.06, 1.06] },
        yaxis: { title: { text: "NPS gain, in points" }, range: [0, top] },
      },
    };
  }

  function rank() {
    const cell = (content) => element("td", { className: "n" }, content);
    byId("ranking").replaceChildren(...ranked().slice(0, RANKED).map((node, place) => element("tr", {},
      cell(place + 1),
      element("th", { scope: "row" }, node.name),
      cell(element("button", { className: "proof", onclick: () => showReviews(node.evidence) }, node.count)),
      cell(node.range),
      cell(percent(node.feasible)),
      cell(node.attractiveness.toFixed(2)),
    )));
    labelCells(card);
    if (drawn.has(chart)) draw(chart);
  }

  function slider([aspect, name, start]) {
    if (!feasibility.has(aspect)) feasibility.set(aspect, start);
    const shown = element("span", { ariaHidden: "true" }, percent(feasibility.get(aspect)));
    const input = element("input", { type: "range", min: 0, max: 100, step: 5, value: 100 * feasibility.get(aspect) });
    input.addEventListener("input", () => {
      feasibility.set(aspect, input.value / 100);
      shown.textContent = `${input.value}%`;
      rank();
    });
    return element("label", {}, element("span", {}, name), shown, input);
  }

  function showSet() {
    const parts = new Map(nodes().flatMap((node) => node.parts).map((part) => [part[0], part]));
    byId("sliders").replaceChildren(...[...parts.values()].map(slider));
    rank();
  }

  choice.addEventListener("change", showSet);
  showSet();
  addChart(chart, bubbles);
}

if (byId("levers")) setUpLevers(byId("levers"));
