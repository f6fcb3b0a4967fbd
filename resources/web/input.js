/** The bits of core/play/buttons.h. */
const Button = { left: 1, right: 2, up: 4, down: 8, jump: 16, run: 32, shoot: 64, action: 128 };

/**
 * The studio's keys, by their place on the keyboard. One that the game has no use for does the next best thing.
 * @type {Record<string, number[] | undefined>}
 */
const KEYS = {
  ArrowLeft: [Button.left],
  KeyA: [Button.left],
  ArrowRight: [Button.right],
  KeyD: [Button.right],
  ArrowUp: [Button.up, Button.jump],
  KeyW: [Button.up, Button.jump],
  ArrowDown: [Button.down],
  KeyS: [Button.down],
  Space: [Button.jump],
  KeyZ: [Button.jump],
  ShiftLeft: [Button.run],
  ShiftRight: [Button.run],
  KeyX: [Button.shoot, Button.run],
  KeyC: [Button.action],
};

/**
 * The same for a gamepad in the standard layout.
 * @type {[index: number, buttons: number[]][]}
 */
const GAMEPAD = [
  [0, [Button.jump]],
  [1, [Button.action, Button.jump]],
  [2, [Button.shoot, Button.run]],
  [3, [Button.action]],
  [5, [Button.run]],
  [7, [Button.run]],
  [12, [Button.up]],
  [13, [Button.down]],
  [14, [Button.left]],
  [15, [Button.right]],
];
const GAMEPAD_START = 9;

/** How the title screen names the ways to press a button. */
const BUTTON_NAMES = new Map([
  [Button.right, { keys: ["←", "→"], gamepad: ["Stick"], touch: ["◂", "▸"] }],
  [Button.up, { keys: ["↑", "↓"], gamepad: ["Stick"], touch: ["▴", "▾"] }],
  [Button.down, { keys: ["↓"], gamepad: ["Stick"], touch: ["▾"] }],
  [Button.jump, { keys: ["Space"], gamepad: ["A"], touch: ["●"] }],
  [Button.run, { keys: ["Shift"], gamepad: ["RB"], touch: ["●"] }],
  [Button.shoot, { keys: ["X"], gamepad: ["X"], touch: ["●"] }],
  [Button.action, { keys: ["C"], gamepad: ["B"], touch: ["●"] }],
]);

/**
 * The directions in which a stick or a thumb leans.
 * @param {number} x From -1 to 1.
 * @param {number} y
 */
function leaning(x, y) {
  const across = Math.abs(x) < 0.25 ? 0 : x < 0 ? Button.left : Button.right;
  const upright = Math.abs(y) < Math.max(0.45, 0.6 * Math.abs(x)) ? 0 : y < 0 ? Button.up : Button.down;
  return (Math.abs(x) < 0.5 * Math.abs(y) ? 0 : across) | upright;
}

/** Turns keys, gamepads and fingers into the game's buttons. */
class Input {
  /** @type {Map<string, number>} What each key, finger or gamepad holds. */
  #held = new Map();
  /** Pressed since the last tick, so that no tap is too short to count. */
  #tapped = 0;
  #used = 0xff;
  #heldStart = false;
  #stick = element("stick");
  #actions = element("actions");

  constructor() {
    const pad = element("pad");
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      this.#touch(event);
    });
    pad.addEventListener("pointermove", (event) => this.#held.has(`finger ${event.pointerId}`) && this.#touch(event));
    pad.addEventListener("lostpointercapture", (event) => this.#hold(`finger ${event.pointerId}`));
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
    pad.addEventListener("touchstart", (event) => event.preventDefault()); // Or a long press would magnify.
    addEventListener("keyup", (event) => this.#hold(event.code));
    addEventListener("keydown", () => Input.#expect("keys"));
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && Input.#expect("touch"));
    addEventListener("blur", () => this.#held.clear());
    Input.#expect(matchMedia("(pointer: coarse)").matches ? "touch" : "keys");
  }

  /** @param {"keys" | "gamepad" | "touch"} device The style sheet shows its controls. */
  static #expect(device) {
    document.body.dataset.device = device;
  }

  /** @param {ReadyLevel} level */
  fitTo(level) {
    this.#used = level.buttons;
    this.#tapped = 0;
    const controls = level.controls.filter(({ button }) => button >= Button.jump);
    this.#actions.replaceChildren(...controls.map(({ button, name }) => make("span", name, { button })));
    this.#stick.classList.toggle("flat", !level.controls.some(({ button }) => button & (Button.up | Button.down)));
  }

  /**
   * Returns whether the key is one of the game's.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const choices = KEYS[event.code];
    if (choices) this.#hold(event.code, this.#choose(choices));
    return choices !== undefined;
  }

  /** Returns what the gamepads have newly pressed, which menus need. */
  pollGamepads() {
    let buttons = 0;
    let start = false;
    for (const gamepad of Input.#gamepads()) {
      if (!gamepad) continue;
      buttons |= leaning(gamepad.axes[0] ?? 0, gamepad.axes[1] ?? 0);
      for (const [index, choices] of GAMEPAD) buttons |= gamepad.buttons[index]?.pressed ? this.#choose(choices) : 0;
      start ||= gamepad.buttons[GAMEPAD_START]?.pressed ?? false;
    }
    const fresh = { buttons: buttons & ~(this.#held.get("gamepad") ?? 0), start: start && !this.#heldStart };
    this.#heldStart = start;
    if (buttons !== (this.#held.get("gamepad") ?? 0)) this.#hold("gamepad", buttons);
    if (fresh.buttons || fresh.start) Input.#expect("gamepad");
    return fresh;
  }

  static #gamepads() {
    try {
      return navigator.getGamepads();
    } catch {
      return []; // A page in another's frame may be denied them.
    }
  }

  /** The buttons for the next tick. */
  take() {
    const buttons = this.#holding() | this.#tapped;
    this.#tapped = 0;
    return buttons;
  }

  #holding() {
    return [...this.#held.values()].reduce((all, buttons) => all | buttons, 0);
  }

  /** @param {number[]} choices */
  #choose(choices) {
    return choices.find((button) => button & this.#used) ?? choices[0];
  }

  /**
   * @param {string} source
   * @param {number} [buttons] Without any, it has let go.
   */
  #hold(source, buttons) {
    this.#tapped |= (buttons ?? 0) & ~(this.#held.get(source) ?? 0);
    if (buttons === undefined) this.#held.delete(source);
    else this.#held.set(source, buttons);
    for (const part of document.querySelectorAll("#pad [data-button]")) {
      part.classList.toggle("held", (Number(part.getAttribute("data-button")) & this.#holding()) !== 0);
    }
  }

  /**
   * A finger on the left steers. One on the right presses the nearest button, or two if it lies between them.
   * @param {PointerEvent} event
   */
  #touch(event) {
    /** @param {Element} part */
    const offsetFrom = (part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return { x: (2 * (event.clientX - x)) / width - 1, y: (2 * (event.clientY - y)) / height - 1 };
    };
    let buttons = 0;
    if (event.clientX < innerWidth / 2) {
      const { x, y } = offsetFrom(this.#stick);
      buttons = leaning(x, this.#stick.classList.contains("flat") ? 0 : y);
    } else {
      const parts = [...this.#actions.children];
      const distances = parts.map(offsetFrom).map(({ x, y }) => Math.hypot(x, y));
      for (const [index, part] of parts.entries()) {
        if (distances[index] < Math.min(...distances) + 0.6) buttons |= Number(part.getAttribute("data-button"));
      }
    }
    this.#hold(`finger ${event.pointerId}`, buttons);
  }
}
