#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

struct Prediction {
    /// Where the rules move the player from one starting frame, in video pixels.
    struct Step {
        int frame = 0;
        float dx = 0;
        float dy = 0;
    };
    std::vector<Step> trace;
    int windows = 0; ///< steps whose outcome was seen; none spans a cut or a death
    float playerError = 0;
    float constantVelocityError = 0;

    /// The same for one kind of moving thing. Its constant velocity is taken over one frame or four, whichever does
    /// better.
    struct Thing {
        std::string name;
        int windows = 0;
        float error = 0;
        float constantVelocityError = 0;
    };
    std::vector<Thing> things; ///< those that the game knows, and that were followed for long enough
    int thingWindows = 0;      ///< these three are over all of them
    float thingError = 0;
    float thingConstantVelocityError = 0;
};

/// The sprites of a set that a game knows as its player's.
std::vector<int> playerSpritesIn(const GameGraph& game, const SpriteSet& sprites);

/// Runs a game's rules `horizon` frames on from every frame of the footage, with the logged buttons. Each start knows
/// only the map seen so far, and classifies tiles that the game does not know by what earlier frames showed.
Prediction predict(const GameGraph& game, const Footage& footage, int horizon, const Job& job);

/// `frame,dx,dy`.
std::string traceCsv(const Prediction& prediction);

} // namespace triptych::games
