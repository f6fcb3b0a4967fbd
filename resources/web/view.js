/** On a narrow screen, no more of a game's columns are squeezed in. */
const MOST_COLUMNS_NEEDED = 16;

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 */
function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * Where a view of this length begins, if it is centred on a point but keeps within the level.
 * @param {number} centre
 * @param {number} view
 * @param {number} level
 * @param {number} spareShare How much of what the level leaves of the view lies before it.
 */
function viewStart(centre, view, level, spareShare) {
  return view >= level ? (level - view) * spareShare : Math.max(0, Math.min(centre - view / 2, level - view));
}

/** Draws a life on the canvas, through a camera that follows the hero. */
class View {
  effects = new Effects();
  /** The share of the canvas, from the left, that something else covers. */
  covered = 0;
  #pictures;
  #context = contextOf(/** @type {HTMLCanvasElement} */ (element("screen")), { alpha: false });
  /** A cell's size in the canvas's pixels. */
  #cell = { x: TILE, y: TILE };
  /** These two are in the engine's pixels. */
  #focus = { x: 0, y: 0 };
  #lead = 0;
  /** The canvas's top left, in its own pixels from the level's. */
  #corner = { x: 0, y: 0 };
  #clock = 0;

  /** @param {Pictures} pictures */
  constructor(pictures) {
    this.#pictures = pictures;
  }

  /** @param {Life} life */
  restart(life) {
    this.effects = new Effects();
    this.#focus = { x: life.now.hero.x, y: life.now.hero.y - TILE };
    this.#lead = 0;
    this.draw(life, 1, 0);
  }

  /**
   * The cells in view, and so many around them.
   * @param {number} margin
   */
  cells(margin) {
    const { width, height } = this.#context.canvas;
    return {
      x: Math.floor(this.#corner.x / this.#cell.x) - margin,
      y: Math.floor(this.#corner.y / this.#cell.y) - margin,
      width: Math.ceil(width / this.#cell.x) + 1 + 2 * margin,
      height: Math.ceil(height / this.#cell.y) + 1 + 2 * margin,
    };
  }

  /**
   * @param {Life} life
   * @param {number} share How far the picture is from the moment before to the present one.
   * @param {number} seconds Since the last picture.
   */
  draw(life, share, seconds) {
    const { look } = life.level;
    const feet = between(life.before.hero, life.now.hero, share);
    this.#clock += seconds;
    this.effects.age(seconds);
    this.#fit(look);
    this.#follow(look, life.now.hero, feet, seconds);
    this.#context.resetTransform();
    this.#drawSky(look);
    this.#context.translate(-this.#corner.x, -this.#corner.y);
    /** @param {boolean} behind */
    const drawThings = (behind) => {
      for (const thing of life.now.things.filter((each) => each.behind === behind)) {
        this.#drawThing(look, thing, between(twinOf(thing, life.before.things) ?? thing, thing, share));
      }
    };
    if (!look.isOpaque) drawThings(true);
    this.#drawScenery(life);
    if (look.isOpaque) drawThings(true);
    drawThings(false);
    if (!life.isOver || life.now.outcome === "won") this.#drawHero(look, life.now.hero, feet);
    this.#drawSparks();
    this.#drawSides(look);
  }

  /** @param {Look} look */
  #fit(look) {
    const { canvas } = this.#context;
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const fitting = Math.min(
      width / Math.min(look.screenColumns, MOST_COLUMNS_NEEDED),
      height / look.screenRows / look.aspect,
    );
    const [x, y] = [fitting, fitting * look.aspect].map((side) => Math.max(1, Math.ceil(side)));
    if (x !== this.#cell.x || y !== this.#cell.y) this.#pictures.forget();
    this.#cell = { x, y };
  }

  /**
   * The camera looks ahead of a running hero, and lets it jump a little before it rises too.
   * @param {Look} look
   * @param {Hero} hero
   * @param {Point} feet
   * @param {number} seconds
   */
  #follow(look, hero, feet, seconds) {
    /** @param {number} pace */
    const eased = (pace) => 1 - Math.exp(-pace * seconds);
    if (Math.abs(hero.vx) > 0.5) this.#lead += (2.5 * TILE * Math.sign(hero.vx) - this.#lead) * eased(1.2);
    this.#focus.x += (feet.x + this.#lead - this.#focus.x) * eased(10);
    const rise = feet.y - TILE - this.#focus.y;
    const slack = hero.onGround || hero.climbing ? 0 : Math.max(-3 * TILE, Math.min(rise, TILE));
    this.#focus.y += (rise - slack) * eased(hero.onGround ? 4 : 10);
    const { width, height } = this.#context.canvas;
    const focus = this.#onCanvas(this.#focus);
    const shake = (this.effects.shake * Math.sin(70 * this.#clock) * this.#cell.x) / TILE;
    this.#corner = {
      x: Math.round(viewStart(focus.x - (this.covered * width) / 2, width, look.columns * this.#cell.x, 0.5) + shake),
      y: Math.round(viewStart(focus.y, height, look.rows * this.#cell.y, 1)),
    };
  }

  /** @param {Point} point */
  #onCanvas({ x, y }) {
    return { x: (x * this.#cell.x) / TILE, y: (y * this.#cell.y) / TILE };
  }

  /** @param {Look} look */
  #drawSky(look) {
    const context = this.#context;
    const { width, height } = context.canvas;
    const sky = context.createLinearGradient(0, 0, 0, height);
    sky.addColorStop(0, look.skyTop);
    sky.addColorStop(1, look.skyBottom);
    context.fillStyle = sky;
    context.fillRect(0, 0, width, height);
    if (look.isOpaque) return;
    // Ranges of hills pass more slowly the further off they are.
    const climbed = look.rows * this.#cell.y - height - this.#corner.y;
    context.fillStyle = "#4f86b81c";
    for (const [nearness, tiles] of [
      [0.15, 8],
      [0.3, 6],
      [0.5, 4],
    ]) {
      context.beginPath();
      context.moveTo(0, height);
      for (let x = 0; x < width + 12; x += 12) {
        const along = (x + nearness * this.#corner.x) / this.#cell.x + 7 * tiles;
        const rise = tiles + 1.3 * Math.sin(along / 4.1) + 0.7 * Math.sin(along / 1.9);
        context.lineTo(x, height - rise * this.#cell.y + 0.4 * nearness * climbed);
      }
      context.lineTo(width + 12, height);
      context.fill();
    }
  }

  /** @param {Life} life */
  #drawScenery({ level: { look }, scenery }) {
    const { x, y, width, height } = this.cells(0);
    const box = { x: 0, y: 0, width: this.#cell.x, height: this.#cell.y };
    for (let row = Math.max(0, y); row < Math.min(look.rows, y + height); ++row) {
      for (let column = Math.max(0, x); column < Math.min(look.columns, x + width); ++column) {
        [box.x, box.y] = [column * box.width, row * box.height];
        this.#pictures.draw(this.#context, scenery[row * look.columns + column], box);
      }
    }
  }

  /**
   * @param {Look} look
   * @param {Thing} thing
   * @param {Point} feet
   */
  #drawThing(look, thing, feet) {
    const figure = look.things[thing.kind];
    if (thing.stretches) {
      // A platform's picture hangs from its top edge, and repeats along it.
      const count = Math.max(1, Math.round((2 * thing.halfWidth) / TILE));
      const corner = this.#onCanvas({ x: feet.x - thing.halfWidth, y: feet.y + 1 - thing.height });
      const size = this.#onCanvas({ x: (2 * thing.halfWidth) / count, y: figure.isLedge ? TILE : thing.height });
      for (let piece = 0; piece < count; ++piece) {
        const box = { x: corner.x + piece * size.x, y: corner.y, width: Math.ceil(size.x), height: size.y };
        this.#pictures.draw(this.#context, figure.picture, box);
      }
      return;
    }
    const tremble = figure.trembles && thing.vy === 0 ? 0.5 * Math.sin(60 * this.#clock) : 0;
    const waddle = thing.onGround && thing.vx !== 0 && !thing.asleep ? 0.04 * Math.sin(feet.x / 1.5) : 0;
    this.#drawFigure(figure, thing, { x: feet.x + tremble, y: feet.y }, thing.stature, waddle);
  }

  /**
   * @param {Look} look
   * @param {Hero} hero
   * @param {Point} feet
   */
  #drawHero(look, hero, feet) {
    const isWalking = hero.onGround && Math.abs(hero.vx) > 0.5;
    const pose = hero.onGround ? Number(isWalking && Math.floor(hero.x / 12) % 2 === 0) : 2;
    const size = look.heroHeight > 0 ? hero.height / look.heroHeight : hero.stature;
    const gait = isWalking ? 0.05 * Math.sin(feet.x / 3) : hero.onGround ? 0.015 * Math.sin(4 * this.#clock) : 0;
    this.#drawFigure(look.hero[pose] ?? look.hero[0], hero, feet, size, this.effects.stretch + gait);
  }

  /**
   * @param {Figure} figure
   * @param {Mobile & {asleep?: boolean}} body
   * @param {Point} feet
   * @param {number} size
   * @param {number} stretch
   */
  #drawFigure(figure, body, feet, size, stretch) {
    const context = this.#context;
    const place = this.#onCanvas({ x: feet.x, y: feet.y + 1 + figure.sink * TILE });
    const [width, height] = [size * figure.width * this.#cell.x, size * figure.height * this.#cell.y];
    const isMirrored = figure.facesLeft ? body.facing > 0 : body.facing < 0;
    context.save();
    // Things wake only near the hero, and a wide view shows them faintly until then.
    context.globalAlpha = body.asleep ? 0.45 : body.blinks && Math.floor(12 * this.#clock) % 2 === 0 ? 0.25 : 1;
    context.translate(Math.round(place.x), Math.round(place.y));
    context.scale((isMirrored ? -1 : 1) * (1 - stretch), 1 + stretch);
    this.#pictures.draw(context, figure.picture, { x: -width / 2, y: -height, width, height });
    context.restore();
  }

  #drawSparks() {
    for (const spark of this.effects.sparks) {
      const { x, y } = this.#onCanvas(spark);
      this.#context.fillStyle = spark.colour;
      this.#context.beginPath();
      this.#context.arc(x, y, 0.1 * this.#cell.x * Math.min(1, 4 * spark.left), 0, 2 * Math.PI);
      this.#context.fill();
    }
  }

  /**
   * Covers what a level narrower than the view leaves of it.
   * @param {Look} look
   */
  #drawSides(look) {
    const { width, height } = this.#context.canvas;
    const spare = Math.ceil((width - look.columns * this.#cell.x) / 2);
    if (spare <= 0) return;
    this.#context.resetTransform();
    this.#context.fillStyle = "#14132b";
    for (const x of [0, width - spare]) this.#context.fillRect(x, 0, spare, height);
  }
}
