/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("the browser cannot draw");
  return context;
}

/**
 * @param {number} width
 * @param {number} height
 */
function blankContext(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}

/** The atlas, cut up and scaled. It keeps what it has made until the view changes size. */
class Pictures {
  #atlas;
  #patches;
  /** @type {Map<string, HTMLCanvasElement>} */
  #scaled = new Map();

  /**
   * @param {ImageBitmap} atlas
   * @param {Game["patches"]} patches
   */
  constructor(atlas, patches) {
    this.#atlas = atlas;
    this.#patches = patches;
  }

  /** @param {Game} game */
  static async load(game) {
    return new Pictures(await createImageBitmap(new Blob([bytesOf(game.atlas)], { type: "image/png" })), game.patches);
  }

  forget() {
    this.#scaled.clear();
  }

  /**
   * Draws a picture on whole pixels.
   * @param {CanvasRenderingContext2D} context
   * @param {number} picture
   * @param {Area} box
   */
  draw(context, picture, box) {
    const [width, height] = [Math.round(box.width), Math.round(box.height)];
    if (picture === 0 || width < 1 || height < 1) return;
    const key = `${picture} ${width} ${height}`;
    const image = this.#scaled.get(key) ?? this.#scale(picture, width, height);
    this.#scaled.set(key, image);
    context.drawImage(image, Math.round(box.x), Math.round(box.y));
  }

  /**
   * @param {number} picture
   * @param {number} width
   * @param {number} height
   */
  #scale(picture, width, height) {
    // It is cut out first, or its neighbours would bleed into it.
    const [x, y, ownWidth, ownHeight, isSmooth] = this.#patches[picture];
    const cut = blankContext(ownWidth, ownHeight);
    cut.drawImage(this.#atlas, -x, -y);
    const scaled = blankContext(width, height);
    scaled.imageSmoothingEnabled = isSmooth !== 0 || width < ownWidth;
    scaled.imageSmoothingQuality = "high";
    scaled.drawImage(cut.canvas, 0, 0, width, height);
    return scaled.canvas;
  }
}
