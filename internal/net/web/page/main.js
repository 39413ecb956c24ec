// Downloads the game, starts it in a worker, and does what it asks of the page.

import { canvas, followFullScreen, watchCanvas } from "./canvas.js";
import { download, pick, readStorage, save, watchStorage } from "./files.js";
import { connect, disconnect, running, wishes } from "./game.js";
import { copy, followCaret, watchKeyboard } from "./keyboard.js";
import { followLock, usesTouch, watchLock } from "./lock.js";
import { hideOverlay, showNotice, showProgress } from "./overlay.js";
import { watchPointer } from "./pointer.js";
import { play, playClip, stopClips, watchSpeaker } from "./speaker.js";

const { build, size } = document.documentElement.dataset;

// For scripts and tests. Package browser has the other fields.
const figures = (window.terrace = { stage: "loading", frames: 0 });

// requests has a function for each thing that the worker may ask.
const requests = {
  wish,
  report,
  save,
  download,
  pick,
  copy,
  play,
  playClip,
  stopClips,
  query: (query) => history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash),
  reload: () => location.reload(),
  contextLost: () => showNotice("contextLost"),
  noWebGL: (reason) => fail("noWebGL", reason),
  crash: (details) => fail("crash", details),
  quit,
};

function wish(latest) {
  const before = { ...wishes };
  Object.assign(wishes, latest);
  if (wishes.captures !== before.captures) {
    followLock(); // first, as entering full screen uses the gesture up
  }
  if (wishes.fullScreen !== before.fullScreen) {
    followFullScreen();
  }
  followCaret();
}

function report(latest) {
  if (latest.frames > figures.frames) {
    hideOverlay();
  }
  Object.assign(figures, latest);
}

function stop(stage) {
  figures.stage = stage;
  disconnect();
  wish({ playing: false, captures: false, fullScreen: false, typing: false });
}

function quit() {
  showNotice("quit");
  stop("quit");
}

// fail keeps to the first failure, which is the cause of any others.
function fail(notice, details) {
  if (figures.stage !== "failed") {
    figures.error = showNotice(notice, details);
    stop("failed");
  }
}

async function countBytes(response) {
  const reader = response.body.getReader();
  for (let bytes = 0; ; ) {
    const { done, value } = await reader.read();
    if (done || !running()) {
      return;
    }
    bytes += value.length;
    showProgress(bytes, Number(size));
  }
}

// compile compiles the program as it arrives. The browser keeps the result only if it is given the very response.
async function compile() {
  const response = await fetch(new URL("terrace.wasm", import.meta.url));
  if (!response.ok) {
    throw new Error(`The server answered ${response.status} ${response.statusText}`);
  }
  const counted = countBytes(response.clone());
  const [module] = await Promise.all([WebAssembly.compileStreaming(response), counted]);
  return module;
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: "Terrace" });
  worker.onmessage = ({ data }) => running() && requests[data.kind](JSON.parse(data.details), data.bytes);
  // An error with no message is a script that did not arrive.
  worker.onerror = ({ message }) => fail(message ? "crash" : "download", message);
  const offscreen = canvas.transferControlToOffscreen();
  const storage = readStorage();
  const start = { address: location.href, build, opened: performance.timeOrigin, storage, touch: usesTouch() };
  worker.postMessage({ canvas: offscreen, start: JSON.stringify(start) }, [offscreen]);
  connect(worker);
  if (storage) {
    watchStorage();
  }
  return worker;
}

// watchHistory keeps the browser from putting the game by for its Back button, with all its memory and its connection.
function watchHistory() {
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

async function main() {
  if (!window.WebAssembly?.compileStreaming) {
    fail("noWebAssembly");
    return;
  }
  if (!canvas.transferControlToOffscreen) {
    fail("noWebGL");
    return;
  }
  const compiled = compile();
  const worker = startWorker();
  for (const watch of [watchCanvas, watchLock, watchPointer, watchKeyboard, watchHistory]) {
    watch();
  }
  try {
    worker.postMessage({ module: await compiled });
  } catch (error) {
    fail("download", error.message);
  }
  watchSpeaker();
}

main();
