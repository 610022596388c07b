// The table's sounds, made with Web Audio: play("card"). The names are the keys of SOUNDS.
// Nothing plays while muted, or before the first tap or key press (browsers forbid it).

import { getPreference } from "./preferences.js";

const VOLUME = 0.5;
const SILENCE = 0.0001;

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer} */
let noise;

/**
 * Play a source with a quick rise and a natural decay. Times are in seconds from now.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output the source itself, or the filter that it feeds
 * @param {{delay: number, length: number, level: number, rise: number}} envelope
 */
function strike(source, output, { delay, length, level, rise }) {
  const start = audio.currentTime + delay;
  const volume = new GainNode(audio, { gain: SILENCE });
  volume.gain.setValueAtTime(SILENCE, start);
  volume.gain.linearRampToValueAtTime(level * VOLUME, start + rise);
  volume.gain.exponentialRampToValueAtTime(SILENCE, start + length);
  output.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

/** @type {(frequency: number, delay: number, length: number, level: number) => void} */
function tone(frequency, delay, length, level) {
  const source = new OscillatorNode(audio, { frequency });
  strike(source, source, { delay, length, level, rise: 0.004 });
}

/** @type {(frequency: number, delay: number, length: number, level: number) => void} */
function rustle(frequency, delay, length, level) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  // No two cards sound quite alike.
  const detune = Math.random() * 400 - 200;
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, detune });
  strike(source, source.connect(filter), { delay, length, level, rise: length / 6 });
}

/** @type {(notes: number[], gap: number, level: number) => void} */
function bells(notes, gap, level) {
  notes.forEach((frequency, place) => {
    tone(frequency, place * gap, 0.8, level);
    tone(frequency * 2, place * gap, 0.35, level / 4);
  });
}

/** A brass note or chord. @type {(notes: number[], delay: number, length: number) => void} */
function horn(notes, delay, length) {
  for (const frequency of notes) {
    const source = new OscillatorNode(audio, { frequency, type: "sawtooth" });
    const filter = new BiquadFilterNode(audio, { frequency: frequency * 3 });
    strike(source, source.connect(filter), { delay, length: length * 2, level: 0.16, rise: 0.03 });
  }
}

/** @typedef {keyof typeof SOUNDS} Sound */
const SOUNDS = {
  card: () => rustle(2400, 0, 0.15, 0.3),
  flip() {
    rustle(3400, 0, 0.07, 0.25);
    rustle(1100, 0.06, 0.08, 0.35);
  },
  chip() {
    for (const delay of [0, 0.055]) {
      tone(2500 + delay * 7000, delay, 0.05, 0.08);
      rustle(5000, delay, 0.03, 0.25);
    }
  },
  shuffle() {
    for (let card = 0; card < 22; card++) rustle(1700 + card * 60, card * 0.032, 0.05, 0.2);
    rustle(900, 0.8, 0.2, 0.3);
  },
  turn: () => bells([784, 1175], 0.13, 0.2),
  warning: () => tone(988, 0, 0.09, 0.18),
  win: () => bells([523, 659, 784], 0.09, 0.15),
  blackjack: () => bells([523, 659, 784, 1047, 1319], 0.085, 0.15),
  bigWin: () => bells([392, 523, 659, 784, 659, 784, 1047], 0.08, 0.15),
  tableWin() {
    for (const note of [1, 1.26, 1.5])
      bells([392 * note, 392 * note, 523 * note, 784 * note], 0.14, 0.07);
  },
  lose: () => bells([294, 247], 0.15, 0.12),
  push: () => bells([440, 440], 0.14, 0.1),
  message: () => tone(1319, 0, 0.22, 0.08),
  // The big screen's moments.
  arrival: () => bells([880, 1319], 0.07, 0.22),
  start() {
    for (const beat of [0, 1, 2]) horn([392], beat * 0.35, 0.15);
    horn([523, 659, 784], 1.05, 0.9);
  },
  leader: () => bells([587, 740, 880, 1175], 0.07, 0.24),
  minimum() {
    horn([220, 330], 0, 0.2);
    horn([294, 440], 0.25, 0.5);
  },
  knockOut() {
    for (const [beat, note] of [311, 294, 277].entries()) horn([note], beat * 0.28, 0.22);
    horn([262, 131], 0.84, 0.8);
  },
  cut() {
    for (const [turn, note] of [349, 392, 440, 466, 523, 587, 659].entries()) {
      horn([note], 0.4 + turn * 0.3, 0.2);
    }
    horn([349, 523, 698], 2.5, 1);
  },
  showdown() {
    tone(82, 0, 1.2, 0.7);
    for (let beat = 0; beat < 44; beat++) rustle(420, beat * 0.05, 0.09, 0.25 + beat * 0.02);
    tone(82, 2.25, 1.6, 0.8);
  },
  victory() {
    for (const [beat, note] of [262, 330, 392].entries()) horn([note, note * 2], beat * 0.16, 0.15);
    horn([392, 523, 659], 0.48, 0.4);
    horn([349, 440, 698], 1, 0.2);
    horn([392, 494, 784], 1.2, 0.2);
    horn([262, 523, 659, 1047], 1.45, 1.6);
    // Applause.
    for (let clap = 0; clap < 160; clap++) {
      rustle(1500, 1.4 + Math.random() * 3.2, 0.06, 0.1 + Math.random() * 0.3);
    }
  },
};

function wake() {
  // Some keys, such as Escape, are no permission to play, and trying would log a warning.
  if (navigator.userActivation?.hasBeenActive !== false) startSound();
}

/** @type {Set<() => void>} */
const listeners = new Set();

/** Whether the browser lets this page play. The player may still have muted it. */
export const isSoundOn = () => audio?.state === "running";

/** @param {() => void} listener called whenever `isSoundOn` may have changed */
export const watchSound = (listener) => listeners.add(listener);

/** Every tap calls it. Before the first, the browser may refuse. */
export function startSound() {
  if (!window.AudioContext) return;
  if (!audio) {
    audio = new AudioContext();
    audio.onstatechange = () => {
      for (const listener of listeners) listener();
    };
    noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    noise.getChannelData(0).forEach((_, place, samples) => {
      samples[place] = Math.random() * 2 - 1;
    });
  }
  // Phones suspend the context whenever the screen locks, so every gesture checks.
  if (audio.state !== "running") audio.resume();
}

/** @param {Sound} name */
export function play(name) {
  if (isSoundOn() && !getPreference("muted")) SOUNDS[name]();
}

for (const gesture of ["click", "keydown"]) {
  window.addEventListener(gesture, wake, { capture: true });
}
