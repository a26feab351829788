// Sliders for the cost study. Labels come from a user's schema, so they are only ever written as text.
(() => {
  "use strict";

  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const amount = (value) =>
    value < 0.1
      ? String(Number(value.toPrecision(2)))
      : value.toLocaleString("en-GB", { minimumFractionDigits: 2, maximumFractionDigits: 2 }).replace(/\.00$/, "");

  // These two repeat weighted_cost in data/costs.py and recommend in selection/frontier.py.
  function priced(sets, weights) {
    const shares = weights.map((weight) => weight / sum(weights));
    return sets.map((set) => ({ ...set, cost: Math.round(1e9 * sum(set.amounts.map((one, at) => one * shares[at]))) / 1e9 }));
  }

  function recommend(sets, budget, margin) {
    const affordable = sets.filter((set) => set.cost <= budget);
    const best = Math.max(...affordable.map((set) => set.auc));
    return affordable.filter((set) => set.auc >= best - margin - 1e-12).sort(byCost)[0];
  }

  const byCost = (one, other) => one.cost - other.cost || other.auc - one.auc;

  function add(parent, tag, attributes = {}, text = "") {
    const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
    const element = parent.appendChild(document.createElementNS(space, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return element;
  }

  // A slider moves in round steps. Until it is moved, it keeps the run's exact value.
  function slider(parent, label, name, value, most, changed) {
    const row = add(parent, "label");
    add(row, "span", {}, label);
    const step = 10 ** Math.floor(Math.log10(most) - 2);
    const max = Number(((Math.floor(most / step + 1e-9) + (name === "budget")) * step).toPrecision(12));
    const input = add(row, "input", { type: "range", name, min: 0, max, step, value: Math.min(value, max) });
    const shown = add(row, "output");
    const control = { value };
    const show = () => {
      shown.textContent = Number.isFinite(control.value) ? amount(control.value) : "no limit";
      input.setAttribute("aria-valuetext", shown.textContent);
    };
    input.addEventListener("input", () => {
      control.value = name === "budget" && input.valueAsNumber >= max ? Infinity : input.valueAsNumber;
      show();
      changed();
    });
    show();
    return control;
  }

  function draw(chart, sets, chosen, budget, unit) {
    const dearest = Math.max(...sets.map((set) => set.cost)) || 1;
    const lowest = Math.floor(10 * Math.min(0.5, ...sets.map((set) => set.auc))) / 10;
    const x = (cost) => 55 + (620 * cost) / dearest;
    const y = (auc) => 10 + (190 * (1 - auc)) / (1 - lowest);
    for (let tenth = Math.round(10 * lowest); tenth <= 10; tenth++) {
      add(chart, "path", { class: "rule", d: `M55 ${y(tenth / 10)}H675` });
      add(chart, "text", { x: 47, y: y(tenth / 10) + 4, "text-anchor": "end" }, (tenth / 10).toFixed(1));
    }
    for (const cost of [0, dearest / 2, dearest]) add(chart, "text", { x: x(cost), y: 218, "text-anchor": "middle" }, amount(cost));
    add(chart, "text", { x: 365, y: 236, "text-anchor": "middle" }, `Cost (${unit})`);
    add(chart, "text", { transform: "translate(14 105) rotate(-90)", "text-anchor": "middle" }, "AUC");
    const dots = (some) => some.map((set) => `M${x(set.cost)} ${y(set.auc)}h0`).join("");
    add(chart, "path", { class: "sets", d: dots(sets.filter((set) => set.cost <= budget)) });
    add(chart, "path", { class: "sets too-dear", d: dots(sets.filter((set) => set.cost > budget)) });
    let line = "";
    let best = -Infinity;
    for (const set of [...sets].sort(byCost)) {
      if (set.auc > best) line += line ? `H${x(set.cost)}V${y(set.auc)}` : `M${x(set.cost)} ${y(set.auc)}`;
      best = Math.max(best, set.auc);
    }
    add(chart, "path", { class: "frontier", d: `${line}H675` });
    if (budget < dearest) add(chart, "path", { class: "budget", d: `M${x(budget)} 10V200` });
    if (chosen) add(chart, "circle", { cx: x(chosen.cost), cy: y(chosen.auc), r: 7 });
  }

  function build(box) {
    const { criteria, unit, weights, budget, margin, sets, simulated } = JSON.parse(box.dataset.settings);
    box.replaceChildren();
    const heaviest = Math.max(10, ...weights);
    const weightControls = criteria.map((name, at) =>
      criteria.length > 1 ? slider(box, `${name} (weight)`, `weight-${at}`, weights[at], heaviest, update) : { value: 1 },
    );
    const dearest = Math.max(...sets.map((set) => Math.max(...set.amounts))) || 1;
    const budgetControl = slider(box, `Budget (${unit})`, "budget", budget ?? Infinity, dearest, update);
    const marginControl = slider(box, "Acceptable loss of AUC", "margin", margin, Math.max(0.1, margin), update);
    const verdict = add(box, "p", { class: "answer", "aria-live": "polite" });
    const chart = add(box, "svg", { viewBox: "0 0 700 242", role: "img", "aria-label": "AUC against cost. A ring marks the recommended set." });

    function update() {
      const given = weightControls.map((control) => control.value);
      chart.replaceChildren();
      verdict.textContent = simulated ? "Simulated data. " : "";
      if (!sum(given)) return verdict.append("The weights are all zero, so nothing has a cost. Raise at least one.");
      const offers = priced(sets, given);
      const chosen = recommend(offers, budgetControl.value, marginControl.value);
      draw(chart, offers, chosen, budgetControl.value, unit);
      if (!chosen) return verdict.append(`The budget is below the cheapest test, which costs ${amount(offers.sort(byCost)[0].cost)}.`);
      verdict.append("Recommended: ");
      add(verdict, "strong", {}, chosen.name);
      verdict.append(`. It costs ${amount(chosen.cost)}, and its AUC before correction is ${chosen.auc.toFixed(3)}.`);
    }
    update();
  }

  document.addEventListener("DOMContentLoaded", () => document.querySelectorAll(".cost-sliders").forEach(build));
})();
