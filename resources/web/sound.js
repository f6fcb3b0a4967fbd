/**
 * Each sound is a few notes, which glide from one pitch to another, in hertz and seconds.
 * @type {Record<Happening["kind"], [wave: OscillatorType, from: number, to: number, start: number, length: number][]>}
 */
const TUNES = {
  jump: [["square", 260, 620, 0, 0.13]],
  land: [["triangle", 130, 60, 0, 0.06]],
  coin: [
    ["square", 1175, 1175, 0, 0.06],
    ["square", 1760, 1760, 0.05, 0.2],
  ],
  bump: [["triangle", 220, 70, 0, 0.12]],
  shot: [["sawtooth", 900, 240, 0, 0.09]],
  kill: [
    ["square", 520, 130, 0, 0.1],
    ["triangle", 300, 700, 0.06, 0.1],
  ],
  power: [392, 494, 587, 784, 988].map((pitch, place) => ["square", pitch, pitch, 0.06 * place, 0.1]),
  hurt: [
    ["sawtooth", 340, 90, 0, 0.22],
    ["square", 250, 70, 0.02, 0.2],
  ],
  lose: [466, 370, 311, 233].map((pitch, place) => ["triangle", pitch, 0.94 * pitch, 0.13 * place, 0.22]),
  win: [523, 659, 784, 1047, 784, 1047].map((pitch, place) => [
    "square",
    pitch,
    pitch,
    0.1 * place,
    0.08 * (place + 2),
  ]),
};

class Sound {
  isOn = true;
  /** @type {AudioContext | undefined} */
  #audio;

  constructor() {
    // Browsers let a page sound only once it has been touched.
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.#wake());
  }

  #wake() {
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume();
  }

  /** @param {Happening["kind"]} kind */
  play(kind) {
    const audio = this.#audio;
    if (!this.isOn || audio?.state !== "running") return;
    for (const [type, from, to, delay, length] of TUNES[kind]) {
      const start = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { type });
      tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setValueAtTime(0, start).linearRampToValueAtTime(type === "triangle" ? 0.2 : 0.06, start + 0.005);
      level.gain.exponentialRampToValueAtTime(0.003, start + length);
      tone.connect(level).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  }
}
