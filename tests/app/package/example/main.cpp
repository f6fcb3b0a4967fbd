#include <triptych/triptych.h>

#include <iostream>

int main(int count, char** arguments) {
    const char* level = count > 1 ? arguments[1] : "level.txt";
    std::cout << "difficulty " << triptych::Rater().rate(level).difficulty.value << '\n';
    std::cout << "ticks " << triptych::solveLevel(level).ticks << '\n';
    const auto card = triptych::Completer().complete({{"type", "Creature - Vampire Warrior"}}).front();
    std::cout << card.at("name") << ' ' << card.at("manaCost") << '\n' << card.at("text") << '\n';
}
