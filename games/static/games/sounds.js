// The table's sounds and vibrations, made in code. playback.js loads this once sound is asked for.
const audio = new AudioContext();

// Each note is its start and length in seconds, its pitch, and the pitch that it slides to.
const SOUNDS = {
  dice: ["square", 0.02, [[0.1, 0.03, 420, 200], [0.2, 0.03, 520, 240], [0.27, 0.03, 380, 190], [0.32, 0.04, 460, 160]]],
  card: ["sine", 0.05, [[0, 0.12, 880, 1175]]],
  put: ["triangle", 0.14, [[0.22, 0.12, 260, 110]]],
  sail: ["sine", 0.04, [[0, 0.5, 196, 294]]],
  battle: ["triangle", 0.16, [[0, 0.16, 150, 70], [0.18, 0.2, 150, 60]]],
  clash: ["triangle", 0.08, [[0, 0.3, 330]]],
  good: ["triangle", 0.08, [[0, 0.16, 392], [0.13, 0.4, 587]]],
  bad: ["triangle", 0.09, [[0, 0.2, 294], [0.18, 0.45, 208]]],
  fall: ["sawtooth", 0.04, [[0.2, 1.1, 130, 40], [1, 0.6, 80, 30]]],
  win: ["triangle", 0.09, [[0, 0.2, 392], [0.16, 0.2, 523], [0.32, 0.2, 659], [0.48, 0.9, 784], [0.48, 0.9, 523]]],
  end: ["triangle", 0.07, [[0, 0.4, 392], [0.3, 0.9, 262]]],
};
const VIBRATIONS = { good: [30], bad: [60, 50, 60], fall: [40, 60, 40, 60, 220], win: [40, 80, 40, 80, 140] };

// A browser allows neither until the page has been touched.
document.addEventListener("click", () => audio.resume(), true);

export function play(name) {
  if (VIBRATIONS[name] && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATIONS[name]);
  // Notes for a context that is asleep would all sound together when it woke.
  if (!SOUNDS[name] || (audio.state !== "running" && !navigator.userActivation?.isActive)) return;
  const [type, volume, notes] = SOUNDS[name];
  for (const [delay, length, pitch, lastPitch = pitch] of notes) {
    const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length];
    const voice = new OscillatorNode(audio, { type });
    const loudness = new GainNode(audio, { gain: 0 });
    voice.frequency.setValueAtTime(pitch, start);
    voice.frequency.exponentialRampToValueAtTime(lastPitch, end);
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(volume, start + 0.008);
    loudness.gain.exponentialRampToValueAtTime(0.001, end);
    voice.connect(loudness).connect(audio.destination);
    voice.start(start);
    voice.stop(end);
  }
}
