#pragma once

#include "core/games/learning/rules/episode.h"

#include <optional>

namespace triptych::games {

/// What the player has been seen to do with each kind of tile.
class TileEvidence {
public:
    TileEvidence(int kindCount, float playerHalfWidth);

    /// Takes in moment `index`, looking only backwards. Where the player rests on nothing, it lays an unseen floor.
    void observe(Terrain& terrain, std::span<const Moment> moments, int index);
    /// Nothing for a kind that was never touched.
    [[nodiscard]] std::optional<Contact> verdict(int kind) const;
    /// The same; or, failing that, that it carries, if other things have walked on it.
    [[nodiscard]] std::optional<Contact> hunch(int kind) const;
    /// True if the player came close enough for the kind's contact to matter.
    [[nodiscard]] bool wasNear(int kind) const { return tallies_[kind].near > 0; }
    /// True if the player was much on it, and never in it.
    [[nodiscard]] bool isPlainlySolid(int kind) const {
        return tallies_[kind].stoodOn > 300 && tallies_[kind].inside == 0;
    }
    [[nodiscard]] int unseenFloor() const { return static_cast<int>(tallies_.size()) - 1; }

private:
    struct Tally {
        int stoodOn = 0;
        int fellThrough = 0;
        int inside = 0;
        int pushedAgainst = 0;
        int climbed = 0;
        int near = 0;
        bool isStacked = false; ///< it was climbed where it lay on its like
        int crossed = 0;        ///< ticks in which the feet moved sideways through it
        int roseRight = 0;      ///< and kept to one of its diagonals
        int roseLeft = 0;
        int walkedOnByOthers = 0;
    };
    void observeSlope(const Terrain& terrain, std::span<const Moment> moments, int index);
    void observeFloor(Terrain& terrain, const Moment& now);

    std::vector<Tally> tallies_;
    float halfWidth_;
};

/// Contacts for all kinds: the known ones, and for the rest a guess from their neighbours in the maps, or their looks.
std::vector<Contact> guessContacts(const std::vector<std::optional<Contact>>& known,
                                   std::span<const Terrain* const> maps, const Footage& footage);

} // namespace triptych::games
