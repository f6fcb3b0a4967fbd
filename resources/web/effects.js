/** @type {Partial<Record<Happening["kind"], {count: number, speed: number, colours: string[]}>>} */
const BURSTS = {
  land: { count: 5, speed: 35, colours: ["#ffffffb0"] },
  coin: { count: 8, speed: 80, colours: ["#ffd23f", "#fff6c9"] },
  bump: { count: 7, speed: 100, colours: ["#d9794f", "#f2c29b"] },
  kill: { count: 12, speed: 110, colours: ["#ffffff", "#ffd9a0"] },
  power: { count: 16, speed: 120, colours: ["#ffd23f", "#7be0ff", "#ffffff"] },
  hurt: { count: 12, speed: 110, colours: ["#ff5470", "#ffffff"] },
  lose: { count: 22, speed: 150, colours: ["#ff5470", "#ffd9a0", "#ffffff"] },
  win: { count: 60, speed: 220, colours: ["#ff5470", "#ffd23f", "#3ddc97", "#7be0ff", "#a198ff"] },
};

/** Sparks, squash and shake. They are for the eye alone, in the engine's pixels and in seconds. */
class Effects {
  /** Above zero, the hero is drawn stretched; below, squashed. */
  stretch = 0;
  shake = 0;
  /** @type {(Point & {vx: number, vy: number, left: number, colour: string})[]} */
  sparks = [];
  #isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;

  /** @param {Happening} happening */
  show({ kind, x, y }) {
    if (kind === "jump" || kind === "land") this.stretch = kind === "jump" ? 0.18 : -0.18;
    if ((kind === "hurt" || kind === "lose") && !this.#isCalm) this.shake = 3;
    const { count, speed, colours } = BURSTS[kind] ?? { count: 0, speed: 0, colours: [] };
    for (let spark = 0; spark < count; ++spark) {
      const angle = Math.PI * (1.15 * Math.random() - 0.075);
      const pace = speed * (0.4 + 0.6 * Math.random());
      const [vx, vy] = [pace * Math.cos(angle), -pace * Math.sin(angle)];
      this.sparks.push({ x, y, vx, vy, left: 0.1 + pace / 170, colour: colours[spark % colours.length] });
    }
  }

  /** @param {number} seconds */
  age(seconds) {
    this.stretch *= Math.exp(-11 * seconds);
    this.shake *= Math.exp(-12 * seconds);
    for (const spark of this.sparks) {
      spark.x += spark.vx * seconds;
      spark.y += spark.vy * seconds;
      spark.vy += 300 * seconds;
      spark.left -= seconds;
    }
    this.sparks = this.sparks.filter((spark) => spark.left > 0);
  }
}
