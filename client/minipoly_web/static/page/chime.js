// The sound that says it is the user's turn: two notes, synthesised so that no audio file is needed.

import { preferences } from "./saved.js";

const NOTES_HZ = [659, 880];

let audio = null;

// Browsers allow sound only after the user has done something.
for (const type of ["click", "keyup"]) {
  addEventListener(type, () => {
    if (!preferences().sound) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

export function chime() {
  if (!audio || !preferences().sound) return;
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.45);
  });
}
