// Usage: rate_grid [GAME]. Solves, rates and simulates a grid that is in memory.

#include <triptych/levels.h>

#include <cstdio>

int main(int count, char** arguments) try {
    const triptych::Game game(count > 1 ? arguments[1] : "classic");
    triptych::Level level = triptych::Level::fromRows(
        {"----------------------------------------", "----------------------------------------",
         "----------------------------------------", "-----------------------ooo--------------",
         "------S!S-------------------------------", "----------------------%%%%%-------------",
         "-------------------------------##-------", "-M----------------------------###-----F-",
         "XXXXXXXXXXXXXXXX--XXXXXXXXXXXXXXXXXXXXXX"},
        game);
    level.set(12, 7, "walker");

    const triptych::Route route = triptych::solve(level);
    if (route.beatable != triptych::Beatable::Yes) {
        std::puts(route.reason.c_str());
        return 1;
    }
    std::printf("yes, in %.1f s of play\n", route.seconds);

    const triptych::LevelAssistant assistant;
    const triptych::Gauge difficulty = assistant.rate(level).difficulty;
    std::printf("difficulty %.1f (%.1f to %.1f) %s\n", difficulty.value, difficulty.low, difficulty.high,
                difficulty.why.c_str());

    const triptych::PlaytestReport played = assistant.simulate(level, {triptych::Skill::Novice});
    std::printf("%.0f%% cleared, %.0f%% died\n", 100 * played.clearRate, 100 * played.deathRate);

    level.save("grid.tmx"); // For the studio, or for Tiled.
} catch (const triptych::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
