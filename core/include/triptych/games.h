#pragma once

#include <triptych/levels.h>

/// Stepping any game, and blending learned ones. Game and Level are in levels.h.
namespace triptych {

enum class Outcome { Running, Won, Fell, Killed };

/// The hero, or anything else that moves. Its numbers are in tiles and seconds.
struct Actor {
    std::string kind; ///< The key of a Kind, of something that only play makes (a "bullet"), or "hero".
    Point feet;       ///< The middle of its lower edge.
    Point velocity;
    double width = 0;
    double height = 0;
    bool facesLeft = false;
    bool onGround = false;
};

/// One moment in a level. The same inputs always lead to the same moment, and a copy is a cheap snapshot.
class Play {
public:
    /// At the level's start. Later changes to the level do not reach it.
    explicit Play(const Level& level);

    Play(const Play& other);
    Play& operator=(const Play& other);
    ~Play();

    /// Advances one tick. It does nothing once the outcome is decided.
    void step(const Buttons& buttons);

    double ticksPerSecond() const;
    int tick() const;
    Outcome outcome() const;
    int coins() const;
    int kills() const;

    Actor hero() const;
    std::vector<Actor> things() const;
    /// The tile as play has left it. What has left its cell to become a thing is "none".
    std::string kindAt(int x, int y) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

/// A level of a learned game or a blend, in its own manner. It is playable unless all attempts failed; solve() tells.
Level sampleLevel(const Game& learned, std::uint64_t seed = 0, const Monitor& monitor = Monitor());

/// A paragraph on how a learned game or a blend plays, written from its rules.
std::string descriptionOf(const Game& learned);

/// Writes a learned game or a blend as a `.game`.
void saveGame(const Game& learned, const std::filesystem::path& file);

struct BlendOptions {
    std::uint64_t seed = 0;
    /// How much each quality counts, from 0 to 1.
    double novelty = 0.5;
    double surprise = 0.5;
    double playability = 1;
};

struct BlendResult {
    Game game;
    Level level;           ///< The one that it was tried on.
    bool playable = false; ///< Whether a search got through that level, and had to jump or climb.
    std::string verdict;   ///< A sentence on that.
    /// From 0 to 1.
    double novelty = 0;
    double surprise = 0;
    double value = 0;
};

/// Invents a game from learned ones.
BlendResult blend(const std::vector<Game>& learned, const BlendOptions& options = {},
                  const Monitor& monitor = Monitor());

} // namespace triptych
