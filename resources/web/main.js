/** @param {unknown} error */
function apologise(error) {
  const cause = error instanceof Error ? error.message : String(error);
  new Menu().open({
    heading: "This game cannot run here",
    text: `It needs a browser from 2023 or later. What went wrong: ${cause}.`,
    choices: [{ label: "Try again", choose: () => location.reload() }],
  });
}

/**
 * @param {Level} level
 * @returns {Promise<ReadyLevel>}
 */
async function makeReady(level) {
  const [cartridge, route, scenery] = await Promise.all(
    [level.cartridge, level.route, level.look.scenery].map(inflated),
  );
  return {
    ...level,
    cartridge: new Uint8Array(cartridge),
    route: new Uint8Array(route),
    scenery: new Uint16Array(scenery),
  };
}

async function openArcade() {
  /** @type {Game} */
  const game = JSON.parse(element("game").textContent);
  const [levels, engine, pictures] = await Promise.all([
    Promise.all(game.levels.map(makeReady)),
    inflated(game.engine).then(Engine.load),
    Pictures.load(game),
  ]);
  const arcade = new Arcade(game, levels, engine, pictures);
  let last = performance.now();
  /** @param {number} time */
  const frame = (time) => {
    try {
      arcade.frame(Math.max(0, time - last) / 1000);
      last = time;
      requestAnimationFrame(frame);
    } catch (error) {
      apologise(error);
      throw error;
    }
  };
  requestAnimationFrame(frame);
  return arcade;
}

const opening = openArcade();
opening.catch(apologise);
