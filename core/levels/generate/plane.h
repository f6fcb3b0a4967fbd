#pragma once

#include "core/levels/map/id_grid.h"

#include <unordered_map>

namespace triptych::levels::generate {

/// A tile's number among those that the examples use on one layer. Zero is the empty cell.
using Symbol = std::uint16_t;

/// What the examples show of one layer: which tiles lie beside which, and how often.
class Plane {
public:
    /// The surprise at two tiles that do not go together.
    static constexpr float kNever = 100;
    /// And at two of which one is only ever seen beside another part of the same picture.
    static constexpr float kSevered = 1000;

    /// Tiles with the same `key` are one symbol. One that `isStrict` has no neighbours but those that it is seen with.
    /// Throws Error if there are too many.
    Symbol intern(std::uint64_t key, TileId id, bool plays, bool isStrict);
    /// Call when all are interned. `floors` marks where the hero can stand on or hold on to something.
    void observe(const Grid<Symbol>& symbols, const Grid<std::uint8_t>& floors, Area area);
    /// Call when all are observed.
    void finish();

    TileId tileOf(Symbol symbol) const { return entries_[symbol].id; }
    /// Whether it takes part in play, or is the picture of something that does.
    bool isFirm(Symbol symbol) const { return entries_[symbol].isFirm; }
    /// How surprising it is that one follows the other, along the level or across it.
    float along(Symbol first, Symbol second) const { return along_[{second, first}]; }
    float across(Symbol first, Symbol second) const { return across_[{second, first}]; }
    bool repeatsAcross(Symbol symbol) const { return across(symbol, symbol) < kInferred; }

private:
    /// The surprise at a pair that was never seen, but whose edges match those of pairs that were.
    static constexpr float kInferred = 5;

    struct Entry {
        TileId id = 0;
        bool isFirm = false;
        bool isStrict = false;
        int uses = 0;
        int usesOnFloors = 0;
    };

    Grid<float> surprisesFrom(const Grid<float>& counts) const;
    static void markSevered(const Grid<float>& counts, Grid<float>& surprises);

    std::unordered_map<std::uint64_t, Symbol> symbols_{{0, 0}};
    std::vector<Entry> entries_{1};
    Grid<float> along_; // Counts, until finish().
    Grid<float> across_;
};

} // namespace triptych::levels::generate
