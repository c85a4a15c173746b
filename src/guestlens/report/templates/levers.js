// Sliders for feasibility, and the ranking and bubbles that follow them.
function setUpLevers(card) {
  const BUBBLES = 25, RANKED = 10, NUMBERED = 5;
  const STEPS = [0, 8, -8, 16, -16, 24, -24, 32, -32, 40, -40, 48, -48];
  const sets = jsonIn(card);
  const choice = card.querySelector("select");
  const chart = card.querySelector(".chart");
  const feasibility = new Map(); // by subject, so that a setting holds for every hotel
  const percent = (share) => `${Math.round(100 * share)}%`;
  const scope = () => sets[choice.selectedIndex];
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  let nodes = [];

  // As set_gain in models/feedback/gains.py. The members are places among the scope's levers.
  function priced(members) {
    const parts = members.map((member) => scope().levers[member]);
    const pairs = parts.flatMap((a) => parts.map((b) => (a.overlaps[b.subject] ?? 0) * (a.gain + b.gain)));
    const gain = sum(parts.map((part) => part.gain)) + sum(pairs);
    const [down, up] = ["low", "high"].map((end) => Math.hypot(...parts.map((part) => part[end] - part.gain)));
    const feasible = parts.reduce((product, part) => product * feasibility.get(part.subject), 1);
    return { members, parts, gain, low: Math.max(0, gain - down), high: gain + up, feasible, attractiveness: feasible * gain };
  }

  function bestSets() {
    const best = (some) => some.sort((a, b) => b.attractiveness - a.attractiveness).slice(0, BUBBLES);
    const singles = scope().levers.map((_, member) => member).filter((member) => priced([member]).feasible > 0);
    const levels = [best(singles.map((member) => priced([member])))];
    while (levels.length < scope().size) {
      const larger = levels.at(-1).flatMap(({ members }) =>
        singles.filter((member) => !members.includes(member)).map((member) => [...members, member].sort((a, b) => a - b)));
      levels.push(best([...new Map(larger.map((members) => [`${members}`, members])).values()].map(priced)));
    }
    return best(levels.flat());
  }

  function range({ parts, low, high }) {
    return parts.length > 1 ? [low, high].map((end) => `+${end.toFixed(scope().decimals)}`).join(" to ") : parts[0].range;
  }

  // A bubble that would hide behind a better one steps aside, so that each can be clicked.
  function placed(top) {
    const [width, height] = [chart.clientWidth - 70, chart.clientHeight - 60];
    const complaints = (node) => sum(node.parts.map((part) => part.guests));
    const most = Math.max(...nodes.map(complaints));
    const done = [];
    for (const [place, node] of nodes.slice(0, width > 400 ? BUBBLES : RANKED).entries()) {
      const size = 12 + 16 * Math.sqrt(complaints(node) / most);
      const hides = (x) => done.some((other) =>
        Math.hypot((x - other.x) * width, ((node.gain - other.gain) / top) * height) < 0.45 * (size + other.size));
      const x = STEPS.map((pixels) => node.feasible + pixels / width).find((x) => x >= 0 && x <= 1 && !hides(x));
      done.push({ ...node, size, place, leads: place < NUMBERED, x: x ?? node.feasible });
    }
    return done.reverse();
  }

  function bubbles() {
    const top = 1.15 * Math.max(0.1, ...nodes.map((node) => node.gain));
    const all = placed(top);
    const each = (pick) => all.map(pick);
    return {
      data: [{
        x: each((node) => node.x),
        y: each((node) => node.gain),
        text: each((node) => (node.leads ? `${node.place + 1}` : "")),
        hovertext: each((node) => `${node.parts.map((part) => part.label).join("<br>")}<br>${range(node)} NPS points, ${percent(node.feasible)} feasible`),
        customdata: each((node) => node.parts.map((part) => part.evidence).join()),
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
    const change = (part) => element("span", { className: "spot" }, `${part.name}, `,
      element("button", { className: "proof", onclick: () => showReviews(part.evidence) }, part.count));
    nodes = bestSets();
    byId("ranking").replaceChildren(...nodes.slice(0, RANKED).map((node, place) => element("tr", {},
      cell(place + 1),
      element("th", { scope: "row" }, ...node.parts.map(change)),
      cell(range(node)),
      cell(percent(node.feasible)),
      cell(node.attractiveness.toFixed(2)),
    )));
    labelCells(card);
    if (drawn.has(chart)) draw(chart);
  }

  function slider({ subject, name, start }) {
    if (!feasibility.has(subject)) feasibility.set(subject, start);
    const shown = element("span", { ariaHidden: "true" }, percent(feasibility.get(subject)));
    const input = element("input", { type: "range", min: 0, max: 100, step: 5, value: 100 * feasibility.get(subject) });
    input.addEventListener("input", () => {
      feasibility.set(subject, input.value / 100);
      shown.textContent = `${input.value}%`;
      rank();
    });
    return element("label", {}, element("span", {}, name), shown, input);
  }

  function showSet() {
    byId("sliders").replaceChildren(...scope().levers.map(slider));
    rank();
  }

  choice.addEventListener("change", showSet);
  addEventListener("hotel", ({ detail }) => {
    choice.selectedIndex = Math.max(0, sets.findIndex((each) => each.hotel === detail));
    showSet();
  });
  showSet();
  addChart(chart, bubbles);
}

if (byId("levers")) setUpLevers(byId("levers"));
