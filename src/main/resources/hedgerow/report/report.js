"use strict";
// Draws each <figure> from its <data> children. Names reach the page only as textContent.
const PALETTE = ["#2a6fbb", "#e8802a", "#2f9457", "#d1403f", "#8660b8",
  "#8c5b45", "#d867b0", "#1aa6b7", "#a9a521", "#33415c", "#b4bab6"];
const HEIGHT = 290;
const FONT = "12px system-ui, sans-serif";
const COMPACT = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 6});

function format(value) {
  if (value == null) return "";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e12)) return Number(value.toPrecision(3)).toExponential();
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));
}

function tick(value) {
  return Math.abs(value) >= 1e4 && Math.abs(value) < 1e12 ? COMPACT.format(value) : format(value);
}

// A name keeps its colour from chart to chart of a section, unless another line has taken it.
function colourer(remembered, names) {
  const given = new Map();
  const isFree = colour => ![...given.values()].includes(colour);
  for (const name of names) {
    if (remembered.has(name) && isFree(remembered.get(name))) given.set(name, remembered.get(name));
  }
  names.forEach((name, i) => {
    if (!given.has(name)) given.set(name, PALETTE.find(isFree) ?? PALETTE[i % PALETTE.length]);
    if (!remembered.has(name)) remembered.set(name, given.get(name));
  });
  return given;
}

function read(figure, remembered) {
  const log = figure.dataset.log;
  const numbers = text => text.split(" ").map(parseFloat);
  const usable = (value, axis) => Number.isFinite(value) && (value > 0 || !log.includes(axis));
  let x = [];
  const lines = [...figure.querySelectorAll("data")].map(node => {
    x = node.dataset.x ? numbers(node.dataset.x) : x;
    const y = numbers(node.value).map(value => usable(value, "y") ? value : null);
    const kept = (_, i) => usable(x[i], "x");
    return {name: node.textContent, look: node.className, x: x.filter(kept), y: y.filter(kept)};
  });
  const leads = line => !["dashed", "low", "high"].includes(line.look);
  const colours = colourer(remembered, lines.filter(leads).map(line => line.name));
  lines.forEach((line, i) => {
    line.colour = leads(line) ? colours.get(line.name) : lines[i - 1]?.colour ?? PALETTE[0];
    const below = line.look === "area" && lines[i - 1]?.look === "area" ? lines[i - 1].top : null;
    line.top = below ? line.y.map((value, j) => value + below[j]) : line.y;
  });
  // The tallest area is painted first, and the lower ones over it.
  return lines[0]?.look === "area" ? lines.reverse() : lines;
}

function series(line) {
  const edge = line.look === "low" || line.look === "high";
  const area = line.look === "area";
  return {
    label: line.name,
    pxAlign: false,
    class: edge ? "unlisted" : undefined,
    stroke: edge ? "transparent" : line.colour,
    fill: area ? line.colour : undefined,
    width: area ? 0.01 : 1.75,
    dash: line.look === "dashed" || line.look === "level" ? [6, 5] : undefined,
    paths: line.look === "points" ? () => null : undefined,
    points: {
      show: line.look === "points" || line.look === "marked",
      size: line.x.length > 100 ? 3 : 6,
      fill: line.colour,
    },
    value: (plot, value, index, at) => format(area ? line.y[at] : value),
  };
}

// Powers of ten only, unless there are too few of them in view.
function logTicks(plot, index, min, max) {
  const low = Math.floor(Math.log10(min));
  const decades = Math.log10(max / min);
  const step = Math.max(1, Math.ceil(decades / 8));
  const ticks = [];
  for (let power = Math.ceil(low / step) * step; 10 ** power <= max * 1.001; power += step) {
    for (const digit of decades < 2.5 ? [1, 2, 5] : [1]) ticks.push(Number(`${digit}e${power}`));
  }
  return ticks.filter(value => value >= min * 0.999 && value <= max * 1.001);
}

function logScale(margin) {
  return {distr: 3, range: (plot, min, max) => min > 0 ? [min / margin, max * margin] : [1, 10]};
}

function axis(label, log, size) {
  return {
    label, size, font: FONT, labelFont: FONT, labelSize: 18, stroke: "#5d6b63",
    grid: {stroke: "#edf0ec", width: 1}, ticks: {show: false},
    values: (plot, ticks) => ticks.map(tick),
    ...(log && {splits: logTicks, filter: (plot, ticks) => ticks}),
  };
}

function draw(figure, remembered) {
  const lines = read(figure, remembered);
  if (lines.length === 0) return;
  const [logX, logY] = ["x", "y"].map(name => figure.dataset.log.includes(name));
  const plot = new uPlot({
    width: figure.clientWidth,
    height: HEIGHT,
    padding: [10, 18, 0, 0],
    scales: {
      x: {time: false, ...(logX && logScale(1.05))},
      y: logY ? logScale(1.4) : lines[0].look === "area" ? {range: [0, 1]} : {},
    },
    axes: [axis(figure.dataset.x, logX, 26), axis(figure.dataset.y, logY, 56)],
    series: [{label: " ", value: (plot, x) => x == null ? "" : `At ${format(x)}:`}, ...lines.map(series)],
    bands: lines.flatMap((line, i) =>
      line.look === "high" ? [{series: [i + 1, i], fill: line.colour + "2b"}] : []),
  }, uPlot.join(lines.map(line => [line.x, line.top])), figure);
  new ResizeObserver(() => plot.setSize({width: figure.clientWidth, height: HEIGHT})).observe(figure);
}

for (const section of document.querySelectorAll("details")) {
  const remembered = new Map();
  const drawAll = () => section.querySelectorAll("figure").forEach(figure => draw(figure, remembered));
  if (section.open) drawAll();
  else section.addEventListener("toggle", drawAll, {once: true});
}
