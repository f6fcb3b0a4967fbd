/**
 * What the same thing was in a list of other things, if it is there.
 * @param {Thing} thing
 * @param {Thing[]} others
 */
function twinOf(thing, others) {
  /** @type {Thing | undefined} */
  let twin;
  let nearest = TILE;
  for (const other of others) {
    const distance = other.kind === thing.kind ? Math.hypot(other.x - thing.x, other.y - thing.y) : nearest;
    if (distance < nearest) [twin, nearest] = [other, distance];
  }
  return twin;
}

/** One try at a level: the last two moments that the engine told of, and the scenery as they leave it. */
class Life {
  /** @type {Map<string, Look["repaints"]>} Those still to come, by their cause. */
  #repaints = new Map();

  /**
   * @param {Engine} engine
   * @param {ReadyLevel} level
   */
  constructor(engine, level) {
    this.engine = engine;
    this.level = level;
    this.scenery = level.scenery.slice();
    for (const repaint of level.look.repaints) {
      const cause = repaint.slice(0, 3).join();
      this.#repaints.set(cause, [...(this.#repaints.get(cause) ?? []), repaint]);
    }
    engine.begin(level.cartridge);
    this.now = engine.moment({ x: 0, y: 0, width: level.look.columns, height: level.look.rows });
    this.before = this.now;
  }

  get isOver() {
    return this.now.outcome !== "running";
  }

  get seconds() {
    return this.now.tick / this.level.ticksPerSecond;
  }

  /**
   * Runs one tick.
   * @param {number} buttons
   * @param {Area} view The cells whose things are wanted.
   */
  step(buttons, view) {
    this.engine.step(buttons);
    this.before = this.now;
    this.now = this.engine.moment(view);
    return this.#happenings(this.#repaint());
  }

  /** Returns the changes that are new. */
  #repaint() {
    return this.now.changes.filter(({ x, y, kind }) => {
      const cause = [x, y, kind].join();
      for (const [, , , column, row, picture] of this.#repaints.get(cause) ?? []) {
        this.scenery[row * this.level.look.columns + column] = picture;
      }
      return this.#repaints.delete(cause);
    });
  }

  /** @param {Change[]} changes */
  #happenings(changes) {
    const { before, now } = this;
    const [was, hero] = [before.hero, now.hero];
    const chest = { x: hero.x, y: hero.y - hero.height / 2 };
    const changed = changes.map(({ x, y }) => ({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE }));
    /** @param {Thing} thing */
    const isShot = (thing) => this.level.look.things[thing.kind]?.isShot ?? false;
    const victim = () =>
      before.things
        .filter((thing) => !isShot(thing) && !twinOf(thing, now.things))
        .sort((a, b) => Math.abs(a.x - hero.x) - Math.abs(b.x - hero.x))[0];
    const isHurt = hero.power < was.power || now.hitPoints < before.hitPoints;
    /** @type {[Happening["kind"], Point | false | undefined][]} */
    const all = [
      ["jump", !hero.onGround && !hero.climbing && hero.vy < -2 && was.vy >= -0.5 && !isHurt && hero],
      ["land", hero.onGround && !was.onGround && was.vy > 3 && hero],
      ["coin", now.coins > before.coins && (changed[0] ?? chest)],
      ["bump", now.coins === before.coins && changed[0]],
      ["shot", now.things.filter(isShot).length > before.things.filter(isShot).length && chest],
      ["kill", now.kills > before.kills && (victim() ?? hero)],
      ["power", (hero.power > was.power || now.hitPoints > before.hitPoints) && chest],
      ["hurt", isHurt && !this.isOver && chest],
      ["lose", this.isOver && now.outcome !== "won" && chest],
      ["win", now.outcome === "won" && chest],
    ];
    return all.flatMap(([kind, place]) => (place ? [{ kind, x: place.x, y: place.y }] : []));
  }
}
