// Usage: generate_levels LEVEL. Prints a level of 60 columns in its manner.

#include <triptych/levels.h>

#include <iostream>

int main(int count, char** arguments) try {
    const triptych::Level example = triptych::Level::open(count > 1 ? arguments[1] : "level.txt");
    triptych::GenerationOptions options;
    options.columns = 60;
    options.difficulty = 5;
    options.seed = 7;

    // A Cancel button would call monitor.stop().
    const triptych::Monitor monitor([](double done) { std::cerr << static_cast<int>(100 * done) << "%\r"; });
    for (const triptych::Level& level : triptych::LevelAssistant().generate({example}, options, monitor)) {
        for (const std::string& row : level.toRows()) {
            std::cout << row << '\n';
        }
    }
} catch (const triptych::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
