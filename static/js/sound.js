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
  lose: () => bells([294, 247], 0.15, 0.12),
  push: () => bells([440, 440], 0.14, 0.1),
  message: () => tone(1319, 0, 0.22, 0.08),
};

function wake() {
  // Some keys, such as Escape, are no permission to play, and trying would log a warning.
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    noise.getChannelData(0).forEach((_, place, samples) => {
      samples[place] = Math.random() * 2 - 1;
    });
  }
  // Phones suspend the context whenever the screen locks, so every gesture checks.
  if (audio.state !== "running") audio.resume();
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (audio?.state === "running" && !getPreference("muted")) SOUNDS[name]();
}

for (const gesture of ["click", "keydown"]) {
  window.addEventListener(gesture, wake, { capture: true });
}
