/** After a stall, the game slows down rather than leaps. */
const MOST_SECONDS_OWED = 0.1;
/** How long the end of a life is shown. */
const ENDING_SECONDS = 0.9;

/** The way from the title screen through the levels. */
class Arcade {
  /** @type {"title" | "playing" | "watching"} Behind the title, the solver plays too. */
  mode = "title";
  menu = new Menu();
  sound = new Sound();
  #input = new Input();
  #game;
  #engine;
  #view;
  #records;
  #index = 0;
  #ticksOwed = 0;
  #secondsOver = 0;
  #tries = 0;

  /**
   * @param {Game} game
   * @param {ReadyLevel[]} levels
   * @param {Engine} engine
   * @param {Pictures} pictures
   */
  constructor(game, levels, engine, pictures) {
    this.#game = game;
    this.levels = levels;
    this.#engine = engine;
    this.#view = new View(pictures);
    this.#records = new Records(game);
    this.life = new Life(engine, levels[0]);

    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("blur", () => this.#pause());
    document.addEventListener("visibilitychange", () => this.#pause());
    element("pause").addEventListener("click", () => this.#pause());
    element("mute").addEventListener("click", () => this.#toggleSound());
    element("fill").hidden = !document.fullscreenEnabled;
    element("fill").addEventListener("click", () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    );
    element("tools").addEventListener("mousedown", (event) => event.preventDefault()); // Space must not press them.
    this.#showTitle();
  }

  /**
   * Begins a life.
   * @param {number} index
   * @param {Arcade["mode"]} mode
   */
  begin(index, mode) {
    const isRetry = index === this.#index && mode === this.mode && this.life.now.outcome !== "won";
    this.#tries = isRetry ? this.#tries + 1 : 1;
    this.#index = index;
    this.mode = document.body.dataset.mode = mode;
    this.life = new Life(this.#engine, this.levels[index]);
    this.#ticksOwed = this.#secondsOver = 0;
    this.#input.fitTo(this.life.level);
    this.#view.restart(this.life);
    if (mode !== "title") this.menu.close();
    if (mode === "playing" && !isRetry) {
      write("aim", `${this.levels.length > 1 ? `${this.life.level.name}: ` : ""}${this.life.level.aim}`);
      element("aim").animate({ opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.85, 1] }, 2600);
    }
  }

  /** Runs one tick, with the player's buttons or the solver's. */
  tick() {
    const pressed = this.#input.take();
    const buttons = this.mode === "playing" ? pressed : (this.life.level.route[this.life.now.tick] ?? 0);
    for (const happening of this.life.step(buttons, this.#view.cells(4))) {
      this.#view.effects.show(happening);
      if (this.mode !== "title") this.sound.play(happening.kind);
    }
  }

  /** @param {number} elapsed Seconds since the last frame. */
  frame(elapsed) {
    const { buttons, start } = this.#input.pollGamepads();
    if (this.menu.isOpen) this.menu.steer(start ? Button.jump : buttons);
    else if (start) this.#pause();

    const isStill = this.menu.isOpen && this.mode !== "title" && !this.life.isOver;
    const seconds = isStill ? 0 : Math.min(elapsed, MOST_SECONDS_OWED);
    this.#ticksOwed += seconds * this.life.level.ticksPerSecond;
    for (; this.#ticksOwed >= 1 && !this.life.isOver; --this.#ticksOwed) this.tick();
    this.#view.covered = this.menu.coveredShare;
    this.#view.draw(this.life, this.life.isOver ? 1 : this.#ticksOwed, seconds);
    showStatus(this.life, this.mode === "watching");

    if (this.life.isOver && this.#secondsOver < ENDING_SECONDS) {
      this.#secondsOver += seconds;
      if (this.#secondsOver >= ENDING_SECONDS) this.#goOn();
    }
  }

  #goOn() {
    if (this.mode === "title") this.begin((this.#index + 1) % this.levels.length, "title");
    else if (this.mode === "watching" || this.life.now.outcome !== "won") this.begin(this.#index, "playing");
    else this.#showResult();
  }

  /**
   * @param {string} label
   * @param {number} index
   * @returns {Choice}
   */
  #playing(label, index) {
    return { label, choose: () => this.begin(index, "playing") };
  }

  #showTitle() {
    const uncleared = this.levels.findIndex((_, index) => this.#records.best(index) === undefined);
    const first = Math.max(0, uncleared);
    const levels = this.levels.map(({ name }, index) => {
      const best = this.#records.best(index);
      return { ...this.#playing(name, index), ...(best === undefined ? {} : { note: timeText(best), isDone: true }) };
    });
    this.begin(first, "title");
    this.menu.open({
      heading: this.#game.title,
      text: this.#game.description,
      choices: [this.#playing(first > 0 ? "Continue" : "Play", first)],
      levels: levels.length > 1 ? levels : [],
      controls: this.levels[first].controls,
      credit: [this.#game.credit, "Made with Triptych"].filter(Boolean).join("\n"),
    });
  }

  #pause() {
    if (this.menu.isOpen || this.life.isOver) return;
    const { route, aim, controls } = this.life.level;
    const watch = { label: "Watch a way through", choose: () => this.begin(this.#index, "watching") };
    this.menu.open({
      heading: "Paused",
      text: aim,
      choices: [
        { label: "Resume", choose: () => this.menu.close() },
        this.#playing(this.mode === "watching" ? "Play it yourself" : "Start again", this.#index),
        ...(route.length > 0 ? [watch] : []),
        { label: "Title screen", choose: () => this.#showTitle() },
      ],
      controls,
    });
  }

  #showResult() {
    const { seconds, now, level } = this.life;
    const best = this.#records.best(this.#index);
    this.#records.note(this.#index, seconds);
    const isLast = this.#index + 1 === this.levels.length;
    const clearedAll = this.levels.length > 1 && this.levels.every((_, index) => this.#records.best(index));
    const title = { label: "Title screen", choose: () => this.#showTitle() };
    const again = this.#playing("Play again", this.#index);
    const tally = [
      timeText(seconds),
      this.#tries > 1 && `${this.#tries} tries`,
      now.coins > 0 && `${now.coins} collected`,
      now.score !== 0 && `score ${now.score}`,
    ];
    const record = best === undefined ? "" : seconds < best ? "Your best yet!" : `Your best is ${timeText(best)}.`;
    const solver =
      level.route.length > 0 ? `The solver took ${timeText(level.route.length / level.ticksPerSecond)}.` : "";
    this.menu.open({
      heading: isLast && clearedAll ? "All levels cleared!" : "Cleared!",
      text: `${tally.filter(Boolean).join(" · ")}\n${record} ${solver}`.trim(),
      choices: isLast ? [title, again] : [this.#playing("Next level", this.#index + 1), again, title],
    });
  }

  #toggleSound() {
    this.sound.isOn = !this.sound.isOn;
    element("mute").setAttribute("aria-pressed", String(!this.sound.isOn));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const isEnter = event.key === "Enter";
    const isTheGames = this.#input.press(event);
    if (isTheGames || isEnter) event.preventDefault();
    if (event.repeat) return;
    if (event.code === "KeyM") {
      this.#toggleSound();
    } else if (event.code === "Escape" || event.code === "KeyP") {
      if (!this.menu.isOpen) this.#pause();
      else if (this.mode !== "title" && !this.life.isOver) this.menu.close();
    } else if (this.menu.isOpen) {
      this.menu.steer(isEnter ? Button.jump : (KEYS[event.code]?.[0] ?? 0));
    } else if ((isEnter || event.code === "KeyR") && this.life.now.outcome !== "won") {
      this.begin(this.#index, "playing");
    }
  }
}
