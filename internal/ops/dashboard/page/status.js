"use strict";

const seconds = 120;
const colours = ["#d9643a", "#3585d1", "#4a9e50"];
const tiers = ["0 input", "1 world", "2 terrain"];

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

// plot draws each series, a name and a value for each second, on an axis that reaches at least floor.
function plot(id, floor, series) {
  const canvas = document.getElementById(id);
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const most = Math.max(floor, ...series.flatMap((s) => s.values));
  const unit = 10 ** Math.floor(Math.log10(most));
  const top = [1, 2, 4, 6, 10].find((n) => n * unit >= most) * unit;
  const left = 40, bottom = height - 20;
  const y = (value) => bottom - (value / top) * (bottom - 8);

  pen.font = "11px system-ui, sans-serif";
  pen.fillStyle = getComputedStyle(canvas).color;
  pen.fillText("2 minutes ago", left, height - 4);
  pen.textAlign = "right";
  pen.fillText("now", width, height - 4);
  for (const value of [0, top / 2, top]) {
    pen.globalAlpha = 1;
    pen.fillText(value, left - 6, y(value) + 4);
    pen.globalAlpha = 0.25;
    pen.fillRect(left, y(value), width - left, 1);
  }
  pen.globalAlpha = 1;
  pen.lineWidth = 2;
  pen.lineJoin = "round";
  canvas.nextElementSibling.replaceChildren(...series.map(({ name, values, colour }) => {
    pen.strokeStyle = colour;
    pen.beginPath();
    values.forEach((value, i) => pen.lineTo(width - ((values.length - 1 - i) / seconds) * (width - left), y(value)));
    pen.stroke();
    const key = element("span", `● ${name}: ${values.at(-1)}`);
    key.style.color = colour;
    return key;
  }));
}

function show({ history, players }) {
  const byTier = (field) => tiers.map((name, tier) => ({ name, colour: colours[tier], values: history.map((s) => s.tiers[tier][field]) }));
  plot("queued", 10, byTier("queued"));
  plot("lateness", 10, byTier("lateness_p99_ms"));
  plot("tick", 2, [{ name: "of 50 allowed", colour: colours[1], values: history.map((s) => s.tick_p99_ms) }]);
  const rows = players.map((p) => [p.name, ...p.pos.map((n) => n.toFixed(1))]);
  document.getElementById("players").replaceChildren(...(rows.length ? rows : [["Nobody is online.", "", "", ""]]).map((cells) => {
    const row = element("tr", "");
    row.append(...cells.map((text) => element("td", text)));
    return row;
  }));
  const now = history.at(-1);
  return `${now.players} online · ${now.entities} entities · ${now.cells_loaded} cells loaded · tick ${now.tick}`;
}

async function refresh() {
  const summary = document.getElementById("summary");
  try {
    const response = await fetch("status.json", { signal: AbortSignal.timeout(5000) });
    summary.textContent = show(await response.json());
    summary.className = "";
  } catch {
    summary.textContent = "The server is not answering.";
    summary.className = "lost";
  }
  setTimeout(refresh, 1000);
}

refresh();
