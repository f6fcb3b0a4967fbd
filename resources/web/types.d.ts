// What the scripts are given. They share one scope, for core/web/page.cpp joins them into one.

/** From core/web/page.cpp. Strings of bytes are base64, and all but the atlas are deflated. */
interface Game {
  title: string;
  description: string;
  credit: string;
  levels: Level[];
  patches: [x: number, y: number, width: number, height: number, isSmooth: number][];
  atlas: string;
  engine: string;
}

interface Level {
  name: string;
  aim: string;
  ticksPerSecond: number;
  buttons: number;
  controls: Control[];
  cartridge: string;
  route: string;
  look: Look;
}

/** A level with its bytes unpacked. */
interface ReadyLevel extends Omit<Level, "cartridge" | "route"> {
  cartridge: Uint8Array;
  route: Uint8Array;
  scenery: Uint16Array;
}

/** These three are described in core/web/page.h. */
interface Control {
  button: number;
  name: string;
  detail: string;
}

interface Look {
  columns: number;
  rows: number;
  scenery: string;
  repaints: [causeX: number, causeY: number, kind: number, x: number, y: number, picture: number][];
  things: Figure[];
  hero: Figure[];
  heroHeight: number;
  aspect: number;
  screenColumns: number;
  screenRows: number;
  skyTop: string;
  skyBottom: string;
  isOpaque: boolean;
}

interface Figure {
  picture: number;
  width: number;
  height: number;
  sink: number;
  facesLeft: boolean;
  isLedge: boolean;
  trembles: boolean;
  isShot: boolean;
}

/** From core/web/moment.cpp, in the terms of core/play/simulation.h. */
interface Moment {
  tick: number;
  outcome: "running" | "won" | "fell" | "killed";
  coins: number;
  kills: number;
  score: number;
  hitPoints: number;
  mostHitPoints: number;
  hero: Hero;
  things: Thing[];
  changes: Change[];
}

interface Point {
  x: number;
  y: number;
}

interface Area extends Point {
  width: number;
  height: number;
}

interface Change extends Point {
  kind: number;
}

interface Mobile extends Point {
  vx: number;
  vy: number;
  halfWidth: number;
  height: number;
  facing: number;
  onGround: boolean;
  blinks: boolean;
  stature: number;
}

interface Hero extends Mobile {
  power: number;
  climbing: boolean;
}

interface Thing extends Mobile {
  kind: number;
  behind: boolean;
  stretches: boolean;
  asleep: boolean;
}

/** Something that a tick brought, to be heard and seen. */
interface Happening extends Point {
  kind: "jump" | "land" | "coin" | "bump" | "shot" | "kill" | "power" | "hurt" | "lose" | "win";
}

/** From core/web/engine/exports.cpp. */
interface EngineExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  begin(): number;
  step(buttons: number): void;
  describe(x: number, y: number, width: number, height: number): number;
}
