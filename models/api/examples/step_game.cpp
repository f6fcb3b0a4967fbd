// Usage: step_game [LEARNED_GAME]. Plays a level of it tick by tick, with the solver at the controller.

#include <triptych/games.h>

#include <cstdio>

int main(int count, char** arguments) try {
    const triptych::Level level = triptych::sampleLevel(triptych::Game(count > 1 ? arguments[1] : "platformer"));

    triptych::Play play(level);
    for (const triptych::Buttons& buttons : triptych::solve(level).inputs) {
        play.step(buttons); // An engine would now draw play.hero(), play.things() and play.kindAt(x, y).
    }
    const bool won = play.outcome() == triptych::Outcome::Won;
    std::printf("%s, in %.1f s of play\n", won ? "yes" : "no", play.tick() / play.ticksPerSecond());
} catch (const triptych::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
