/** The engine's pixels in a tile. */
const TILE = 16;

/** @param {string} base64 */
function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} base64 */
function inflated(base64) {
  const stream = new Blob([bytesOf(base64)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** Triptych's engine, compiled to WebAssembly. All of the game's rules are in there. */
class Engine {
  #exports;
  #decoder = new TextDecoder();

  /** @param {EngineExports} exports */
  constructor(exports) {
    this.#exports = exports;
    exports._initialize();
  }

  /** @param {ArrayBuffer} code */
  static async load(code) {
    const module = await WebAssembly.compile(code);
    // It asks something of its host only to say that its memory has grown, or on its way to giving up.
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      imports[group] ??= {};
      imports[group][name] = () => {
        if (name !== "emscripten_notify_memory_growth") throw new Error(`the engine gave up (${name})`);
      };
    }
    const { exports } = await WebAssembly.instantiate(module, imports);
    return new Engine(/** @type {EngineExports} */ (/** @type {unknown} */ (exports)));
  }

  /** @param {Uint8Array} cartridge */
  begin(cartridge) {
    const place = this.#exports.reserve(cartridge.length);
    new Uint8Array(this.#exports.memory.buffer).set(cartridge, place);
    if (!this.#exports.begin()) throw new Error("the level is for another version of the engine");
  }

  /** @param {number} buttons */
  step(buttons) {
    this.#exports.step(buttons);
  }

  /**
   * @param {Area} cells Things elsewhere are left out.
   * @returns {Moment}
   */
  moment(cells) {
    const start = this.#exports.describe(cells.x, cells.y, cells.width, cells.height);
    const memory = new Uint8Array(this.#exports.memory.buffer);
    return JSON.parse(this.#decoder.decode(memory.subarray(start, memory.indexOf(0, start))));
  }
}
