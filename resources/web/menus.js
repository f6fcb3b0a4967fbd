/** @param {string} id */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * A new element. Strings in it are text, never markup.
 * @param {string} tag
 * @param {string | (string | Node)[]} content
 * @param {Record<string, string | number>} [data]
 */
function make(tag, content, data = {}) {
  const made = document.createElement(tag);
  made.append(...[content].flat());
  Object.assign(made.dataset, data);
  return made;
}

/**
 * @param {string} id
 * @param {string} text Without any, the element is hidden.
 */
function write(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
  if (target.hidden !== (text === "")) target.hidden = text === "";
}

/** @param {number} seconds */
function timeText(seconds) {
  return `${seconds.toFixed(1)} s`;
}

/** @typedef {{label: string, note?: string, isDone?: boolean, choose: () => void}} Choice */

/** The card that lies over the game: the title screen, a pause or a result. */
class Menu {
  #card = element("menu");

  get isOpen() {
    return !this.#card.hidden;
  }

  /** How much of the page's width the card takes up, if it keeps to the left half. */
  get coveredShare() {
    const share = this.isOpen ? element("card").getBoundingClientRect().right / innerWidth : 0;
    return share < 0.5 ? share : 0;
  }

  /**
   * @param {{heading: string, text?: string, choices: Choice[], controls?: Control[], levels?: Choice[],
   *     credit?: string}} content The first choice is the usual one.
   */
  open({ heading, text = "", choices, controls = [], levels = [], credit = "" }) {
    write("heading", heading);
    write("text", text);
    write("credit", credit);
    element("choices").replaceChildren(...choices.map(Menu.#button));
    element("levels").replaceChildren(...levels.map(Menu.#button));
    element("controls").replaceChildren(...controls.map(Menu.#help));
    this.#card.hidden = false;
    this.#card.scrollTop = 0;
    this.#buttons()[0].focus({ preventScroll: true });
  }

  close() {
    this.#card.hidden = true;
  }

  /** @param {number} buttons Directions move the focus, and Jump chooses. */
  steer(buttons) {
    const all = this.#buttons();
    const place = all.findIndex((button) => button.matches(":focus"));
    const step = buttons & (Button.right | Button.down) ? 1 : buttons & (Button.left | Button.up) ? -1 : 0;
    if (step !== 0) all[(place + step + all.length) % all.length].focus();
    else if (buttons & Button.jump) all[Math.max(0, place)].click();
  }

  #buttons() {
    return [...this.#card.querySelectorAll("button")];
  }

  /** @param {Choice} choice */
  static #button({ label, note, isDone, choose }) {
    const button = make("button", note ? [make("span", label), make("small", note)] : label);
    button.classList.toggle("done", isDone ?? false);
    button.addEventListener("click", choose);
    return button;
  }

  /** @param {Control} control */
  static #help({ button, name, detail }) {
    const ways = Object.entries(BUTTON_NAMES.get(button) ?? {}).flatMap(([device, labels]) =>
      labels.map((label) => make("kbd", label, { device })),
    );
    return make("li", [...ways, make("b", name), ...(detail ? [make("small", detail)] : [])]);
  }
}

/**
 * The line over the game.
 * @param {Life} life
 * @param {boolean} isWatched
 */
function showStatus({ level, now, seconds }, isWatched) {
  const most = Math.max(now.mostHitPoints, now.hitPoints);
  const hearts = "♥".repeat(Math.max(0, Math.min(now.hitPoints, 10))).padEnd(Math.min(most, 10), "♡");
  write("place", isWatched ? "The solver plays" : level.name);
  write("health", most <= 1 ? "" : most > 10 ? `♥ ${now.hitPoints}` : hearts);
  write("coins", now.coins > 0 ? `${now.coins}` : "");
  write("score", now.score !== 0 ? `Score ${now.score}` : "");
  write("clock", timeText(seconds));
}

/** The player's best time on each level, which the browser keeps if it may. */
class Records {
  #key;
  /** @type {Record<number, number | undefined>} */
  #best = {};

  /** @param {Game} game */
  constructor(game) {
    let hash = 0;
    for (const letter of game.levels.map((level) => level.cartridge).join()) {
      hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
    }
    this.#key = `triptych ${hash}`;
    try {
      this.#best = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
    } catch {
      // They last as long as the page is open.
    }
  }

  /** @param {number} level */
  best(level) {
    return this.#best[level];
  }

  /**
   * @param {number} level
   * @param {number} seconds
   */
  note(level, seconds) {
    this.#best[level] = Math.min(seconds, this.#best[level] ?? seconds);
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#best));
    } catch {
      // As above.
    }
  }
}
