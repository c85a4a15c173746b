// Sliders for feasibility, and the ranking and bubbles that follow them.
function setUpLevers(card) {
  const RANKED = 10, NUMBERED = 5;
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

  function bubbles() {
    const all = ranked().map((node, place) => ({ ...node, leads: place < NUMBERED, place })).reverse();
    const most = Math.max(...all.map((node) => node.guests));
    const each = (pick) => all.map(pick);
    return {
      data: [{
        x: each((node) => node.feasible),
        y: each((node) => node.gain),
        text: each((node) => (node.leads ? `${node.place + 1}` : "")),
        hovertext: each((node) => `${node.label}<br>${node.range} NPS points, ${node.count}`),
        customdata: each((node) => node.evidence),
        mode: "markers+text",
        hoverinfo: "text",
        textfont: { color: "#fff" },
        cliponaxis: false,
        marker: {
          size: each((node) => 12 + 20 * Math.sqrt(node.guests / most)),
          color: each((node) => (node.leads ? "#0b5f94" : "#a9cbe2")),
          opacity: each((node) => (node.leads ? 0.92 : 0.6)),
          line: { color: "#fff", width: 1 },
        },
      }],
      layout: {
        height: chart.clientHeight,
        xaxis: { title: { text: "Feasibility" }, tickformat: ".0%", range: [-0.06, 1.06] },
        yaxis: { title: { text: "NPS gain, in points" }, range: [0, 1.15 * Math.max(...each((node) => node.gain))] },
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
      cell(node.attractiveness.toFixed(1)),
    )));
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
