// Guests' words reach the page as text nodes only, never as markup.
let evidence;
function showReviews(numbers) {
  evidence ??= JSON.parse(byId("evidence").textContent);
  const findings = `${numbers}`.split(",").map((number) => evidence.findings[number]);
  const [titles, [table], quotes, ids] = [0, 1, 2, 3].map((part) => findings.flatMap((finding) => finding[part]));
  byId("reviews-title").textContent = titles.join(" + ");
  byId("reviews-quotes").replaceChildren(...quotes.map((quote) => {
    const [before, marked, after, source, id] = evidence.quotes[quote];
    const words = element("p", {}, before, element("mark", {}, marked), after);
    return element("blockquote", {}, words, element("footer", {}, [source, `review ${id}`].filter(Boolean).join(" · ")));
  }));
  byId("reviews-ids").textContent = ids.length ? `Review ids include ${ids.join(", ")}.` : "";
  byId("reviews-table")?.replaceChildren(`tables/${table}.parquet`);
  byId("reviews").showModal();
  byId("reviews").scrollTop = 0;
}

const ownFront = byId("front").cloneNode(true);
function showFront(number) {
  const page = (byId(`front-${number}`)?.content ?? ownFront).cloneNode(true);
  byId("front").replaceChildren(...page.childNodes);
  byId("hotel").value = number;
  dispatchEvent(new CustomEvent("hotel", { detail: byId("hotel").selectedOptions[0].textContent }));
}

addEventListener("evidence", ({ detail }) => showReviews(detail));
addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  if (data.evidence) showReviews(data.evidence);
  if (data.hotel) {
    showFront(data.hotel);
    byId("hotel").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
});
byId("hotel")?.addEventListener("change", ({ target }) => showFront(target.value));
byId("print-summary").addEventListener("click", () => {
  document.body.classList.add("summary-only");
  addEventListener("afterprint", () => document.body.classList.remove("summary-only"), { once: true });
  print();
});

addEventListener("beforeprint", () => {
  for (const list of document.querySelectorAll("details.incidents")) list.open = true;
});

const reading = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    document.querySelector(`nav a[href="#${target.id}"]`).ariaCurrent = isIntersecting ? "true" : null;
  }
}, { rootMargin: "-30% 0px -69.9% 0px" });
for (const section of document.querySelectorAll("section")) reading.observe(section);
