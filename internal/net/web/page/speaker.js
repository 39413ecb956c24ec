// Plays the sounds that the game has mixed. A browser allows none before the first gesture.

import { listen } from "./game.js";

let audio = null;

function wake() {
  if (audio.state !== "running") {
    audio.resume().catch(() => {});
  }
}

// play takes float32 samples, left then right.
export function play(rate, bytes) {
  if (audio?.state !== "running") {
    return;
  }
  const samples = new Float32Array(bytes.buffer);
  const buffer = audio.createBuffer(2, samples.length / 2, rate);
  for (const ear of [0, 1]) {
    const channel = buffer.getChannelData(ear);
    for (let i = 0; i < channel.length; i++) {
      channel[i] = samples[2 * i + ear];
    }
  }
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

// levels has the sample that each byte of G.711 µ-law stands for.
const levels = Float32Array.from({ length: 256 }, (_, byte) => {
  const code = ~byte & 127;
  const level = (((((code & 15) << 3) + 0x84) << (code >> 4)) - 0x84) / 32768;
  return byte < 128 ? -level : level;
});

// clips is those that are playing, oldest first. Each may hold megabytes.
const clips = new Set();
const mostClips = 16;

// playClip takes three float32, which are the gain at the left and at the right and the pitch, and then µ-law.
export function playClip(rate, bytes) {
  if (audio?.state !== "running") {
    return;
  }
  const [left, right, playbackRate] = new Float32Array(bytes.buffer, 0, 3);
  const codes = bytes.subarray(12);
  const buffer = audio.createBuffer(1, codes.length, rate);
  const channel = buffer.getChannelData(0);
  for (let i = 0; i < codes.length; i++) {
    channel[i] = levels[codes[i]];
  }
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate });
  const ears = new ChannelMergerNode(audio, { numberOfInputs: 2 });
  [left, right].forEach((gain, ear) => source.connect(new GainNode(audio, { gain })).connect(ears, 0, ear));
  ears.connect(audio.destination);
  source.onended = () => clips.delete(source);
  source.start();
  clips.add(source);
  if (clips.size > mostClips) {
    const [oldest] = clips;
    clips.delete(oldest);
    oldest.stop();
  }
}

export function stopClips() {
  clips.forEach((source) => source.stop());
}

export function watchSpeaker() {
  if (!window.AudioContext) {
    return;
  }
  audio = new AudioContext(); // which holds the page up, and so is not left until the first key
  for (const gesture of ["mousedown", "touchend", "keydown"]) {
    listen(window, gesture, wake);
  }
  // Even silence costs time.
  listen(document, "visibilitychange", () => (document.hidden ? audio.suspend() : audio.resume()));
}
