"use strict";

const tickBudgetMs = 50;
const [orange, blue, green, red] = ["#d9643a", "#3585d1", "#4a9e50", "#d1453b"];

function byTier(field, unit) {
  return [["Players’ input", orange], ["The world", blue], ["Terrain", green]].map(([label, stroke], tier) => (
    { label, stroke, unit, read: (point) => point[field][tier] }));
}

// Each plot's axis reaches at least its floor, so that noise does not look like trouble.
const plots = [
  { id: "tick-plot", floor: tickBudgetMs * 1.2, lines: [
    { label: "Slowest ticks", stroke: blue, fill: blue + "22", unit: " ms", read: (point) => point.tick_p99_ms },
    { label: "Budget", stroke: red, dash: [6, 5], unit: " ms", read: () => tickBudgetMs, unbroken: true },
  ] },
  { id: "lateness-plot", floor: 20, lines: byTier("lateness_p99_ms", " ms") },
  { id: "queued-plot", floor: 10, lines: byTier("queued", "") },
  { id: "players-plot", floor: 4, lines: [
    { label: "Players", stroke: blue, fill: blue + "22", unit: "", read: (point) => point.players },
    { label: "Memory", stroke: orange, unit: " MB", scale: "memory", read: (point) => Math.round(point.memory_bytes / 1e6) },
  ] },
];

// shown is the first and the last second on the plots.
let shown = [0, 1];

function axis(more) {
  const faint = () => getComputedStyle(document.body).getPropertyValue("--faint");
  const rule = { stroke: "#8883", width: 1 };
  return { stroke: faint, grid: rule, ticks: rule, font: "11px system-ui, sans-serif", ...more };
}

function clock(seconds) {
  return new Date(seconds * 1000).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

function makePlot({ id, floor, lines }) {
  const place = document.getElementById(id);
  const size = () => ({ width: place.clientWidth, height: 170 });
  const fromZero = (least) => (_, low, high) => [0, Math.max(least, high * 1.1)];
  const amounts = (unit) => (_, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? tick + unit : null));
  const axes = [axis({ size: 28, space: 60, values: (_, ticks) => ticks.map(clock) }), axis({ size: 56, values: amounts(lines[0].unit) })];
  if (lines.some((line) => line.scale)) {
    axes.push(axis({ scale: "memory", side: 1, size: 62, grid: { show: false }, values: amounts(" MB") }));
  }
  // Away from the pointer, the legend gives the latest figures.
  const legend = (unit) => (plot, value, line, index) => {
    const figure = index === null ? plot.data[line]?.at(-1) : value;
    return typeof figure === "number" ? Number(figure.toFixed(1)) + unit : "–";
  };
  const plot = new uPlot({
    ...size(), axes,
    cursor: { drag: { x: false }, y: false },
    scales: { x: { range: () => shown }, y: { range: fromZero(floor) }, memory: { range: fromZero(100) } },
    series: [
      { label: "At", value: (_, seconds) => (seconds === null ? "now" : clock(seconds)) },
      ...lines.map(({ label, stroke, fill, dash, unit, scale }) => (
        { label, stroke, fill, dash, scale: scale ?? "y", width: 2, points: { show: false }, value: legend(unit) })),
    ],
  }, [[], ...lines.map(() => [])], place);
  new ResizeObserver(() => plot.setSize(size())).observe(place);
  return plot;
}

// drawPlots shows some seconds of points. An empty one at the start lets the budget cross the whole plot.
function drawPlots(points, seconds) {
  const end = points.at(-1)?.time ?? Date.now() / 1000;
  shown = [end - seconds, end];
  const recent = points.filter((point) => point.time > shown[0]);
  for (const p of plots) {
    p.plot ??= makePlot(p);
    p.plot.setData([
      [shown[0], ...recent.map((point) => point.time)],
      ...p.lines.map((line) => [line.unbroken ? line.read() : null, ...recent.map(line.read)]),
    ]);
  }
}
