// Blends two learned games, and saves the blend for the studio.

#include <triptych/games.h>

#include <cstdio>

int main() {
    triptych::BlendOptions options;
    options.seed = 1;
    const triptych::BlendResult made =
        triptych::blend({triptych::Game("seahorse"), triptych::Game("platformer")}, options);

    std::printf("%s\n%s\n%s\n", made.game.name().c_str(), triptych::descriptionOf(made.game).c_str(),
                made.verdict.c_str());
    std::printf("surprise %.2f, value %.2f\n", made.surprise, made.value);
    triptych::saveGame(made.game, "blend.game");
}
