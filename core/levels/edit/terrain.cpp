#include "core/levels/edit/terrain.h"

#include "core/common/random.h"

#include <deque>

namespace triptych::levels {
namespace {

using Pattern = TerrainSet::Pattern;
using Piece = TerrainSet::Piece;

/// Sides and corners are points of a grid twice as fine as the cells'. These lead there from the middle of a cell.
constexpr std::array<Cell, 8> kSteps{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
constexpr std::size_t kTopRight = 1;
constexpr std::size_t kBottomRight = 3;
constexpr std::size_t kBottomLeft = 5;
constexpr std::size_t kTopLeft = 7;

/// How much it matters that a tile has the right terrain at a point.
constexpr int kAsked = 1000;
constexpr int kSettled = 50;
/// The distance between terrains that no chain of tiles leads between.
constexpr int kFar = 8;

Cell pointOf(Cell cell, std::size_t index) {
    return Cell{(2 * cell.x) + 1, (2 * cell.y) + 1} + kSteps[index];
}

/// The cells that meet at one of a cell's points. Those of a side are each named twice.
std::array<Cell, 4> cellsAt(Cell cell, std::size_t index) {
    const Cell step = kSteps[index];
    return {cell, cell + Cell{step.x, 0}, cell + Cell{0, step.y}, cell + step};
}

class Stroke {
public:
    /// A `colour` of zero erases.
    Stroke(const TerrainSet& set, IdGrid& grid, const std::vector<Cell>& cells, std::uint8_t colour)
        : set_(&set), grid_(&grid), colour_(colour) {
        std::ranges::copy_if(cells, std::inserter(cells_, cells_.end()),
                             [&](Cell cell) { return grid.area().contains(cell); });
        for (const Piece& piece : set.pieces) {
            patterns_.emplace(piece.id, piece.pattern);
        }
        for (std::size_t index = 0; index < kSteps.size(); ++index) {
            if (set.uses(index)) {
                points_.push_back(index);
            }
        }
        measureDistances();
    }

    void paint() {
        for (const Cell cell : cells_) {
            ofCorners() ? askCorners(cell) : askJoints(cell);
        }
        settle();
    }

    void erase() {
        // Where terrains only ever border on one another, a hole has no edge to draw.
        const bool hasEdges =
            std::ranges::any_of(set_->pieces, [&](const Piece& piece) { return holds(piece.pattern, 0); });
        for (const Cell cell : cells_) {
            for (std::size_t count = 0; hasEdges && patternAt(cell) != nullptr && count < points_.size(); ++count) {
                ask(cell, points_[count], 0);
            }
        }
        settle();
    }

private:
    struct Wish {
        std::uint8_t colour = 0;
        int weight = 1;
    };

    bool ofCorners() const { return set_->type == TerrainSet::Type::Corner; }
    bool holds(const Pattern& pattern, std::uint8_t colour) const {
        return std::ranges::any_of(points_, [&](std::size_t index) { return pattern[index] == colour; });
    }
    const Pattern* patternAt(Cell cell) const {
        const auto found = patterns_.find(grid_->at(cell));
        return found == patterns_.end() ? nullptr : &found->second;
    }
    /// Ground runs on past the map's sides, and a path does not.
    bool isCovered(Cell cell) const {
        if (!grid_->area().contains(cell)) {
            return set_->type != TerrainSet::Type::Edge;
        }
        return cells_.contains(cell) || (patternAt(cell) != nullptr && holds(*patternAt(cell), colour_));
    }
    bool isSurrounded(Cell cell, std::size_t index) const {
        return std::ranges::all_of(cellsAt(cell, index), [this](Cell other) { return isCovered(other); });
    }

    /// How many tiles it takes to get from one terrain to another.
    void measureDistances() {
        const auto count = static_cast<int>(set_->colours.size()) + 1;
        distances_ = Grid<int>(count, count, kFar);
        for (const Piece& piece : set_->pieces) {
            for (const std::size_t from : points_) {
                for (const std::size_t to : points_) {
                    distances_[{piece.pattern[from], piece.pattern[to]}] = 1;
                }
            }
        }
        for (int via = 0; via < count; ++via) {
            distances_[{via, via}] = 0;
            distances_.area().forEach([&](Cell pair) {
                distances_[pair] = std::min(distances_[pair], distances_[{pair.x, via}] + distances_[{via, pair.y}]);
            });
        }
    }

    void ask(Cell cell, std::size_t index, std::uint8_t colour) {
        wishes_[pointOf(cell, index)] = {colour, kAsked};
        for (const Cell other : cellsAt(cell, index)) {
            if (cells_.contains(other) || patternAt(other) != nullptr || (ofCorners() && colour != 0)) {
                enqueue(other);
            }
        }
    }

    void askCorners(Cell cell) {
        const bool isThick = std::ranges::any_of(points_, [&](std::size_t index) {
            return std::ranges::all_of(cellsAt(cell, index), [this](Cell other) { return cells_.contains(other); });
        });
        for (const std::size_t index : points_) {
            const bool ofThinStroke = index == kBottomRight || (index == kBottomLeft && cell.x == 0) ||
                                      (index == kTopRight && cell.y == 0) || (index == kTopLeft && cell == Cell{});
            if (isThick ? isSurrounded(cell, index) : ofThinStroke) {
                ask(cell, index, colour_);
            }
        }
    }

    void askJoints(Cell cell) {
        enqueue(cell);
        for (const std::size_t index : points_) {
            if (isSurrounded(cell, index)) {
                ask(cell, index, colour_);
            }
        }
    }

    void enqueue(Cell cell) {
        if (grid_->area().contains(cell) && queued_.insert(cell).second) {
            queue_.push_back(cell);
        }
    }

    std::array<Wish, 8> wishesFor(Cell cell) const {
        std::array<Wish, 8> wishes;
        const Pattern* present = patternAt(cell);
        for (const std::size_t index : points_) {
            const auto asked = wishes_.find(pointOf(cell, index));
            Wish& wish = wishes[index];
            if (asked != wishes_.end()) {
                wish = asked->second;
            } else if (present != nullptr) {
                // A lone cell had to take a tile with a loose end, which it can now drop.
                const bool isLoose = !ofCorners() && (*present)[index] == colour_ && !isSurrounded(cell, index);
                wish.colour = isLoose ? 0 : (*present)[index];
            }
            wish.weight *= index % 2 == 0 ? 3 : 1; // A wrong side shows more than a wrong corner.
        }
        return wishes;
    }

    /// The present tile if no other fits better, and otherwise one of the best, always the same for a cell.
    Piece choose(Cell cell) const {
        const std::array<Wish, 8> wishes = wishesFor(cell);
        const bool isPainted = colour_ != 0 && !ofCorners() && cells_.contains(cell);
        const bool wantsNothing = std::ranges::all_of(wishes, [](Wish wish) { return wish.colour == 0; });
        if ((colour_ == 0 && cells_.contains(cell)) || (ofCorners() && wantsNothing)) {
            return {};
        }
        std::vector<const Piece*> best;
        int least = std::numeric_limits<int>::max();
        for (const Piece& piece : set_->pieces) {
            int cost = isPainted && !holds(piece.pattern, colour_) ? kAsked * kAsked : 0;
            for (const std::size_t index : points_) {
                const int distance = distances_[{wishes[index].colour, piece.pattern[index]}];
                cost +=
                    (wishes[index].weight * distance) + (distance == kFar && piece.pattern[index] != colour_ ? 1 : 0);
            }
            if (cost < least) {
                least = cost;
                best.clear();
            }
            if (cost == least) {
                best.push_back(&piece);
            }
        }
        if (const auto present = std::ranges::find(best, grid_->at(cell), &Piece::id); present != best.end()) {
            return **present;
        }
        Random random((static_cast<std::uint64_t>(cell.x) << 16U) + cell.y);
        const Piece* chosen = best.front();
        double total = 0;
        for (const Piece* piece : best) {
            total += piece->weight;
            chosen = piece->weight > 0 && random.chance(piece->weight / total) ? piece : chosen;
        }
        return *chosen;
    }

    /// Where two terrains have no tile in common, a third comes between them, and the change spreads to make room.
    void settle() {
        for (; !queue_.empty() && !set_->pieces.empty(); queue_.pop_front()) {
            const Cell cell = queue_.front();
            const Piece piece = choose(cell);
            const Pattern* before = patternAt(cell);
            for (std::size_t count = 0; ofCorners() && count < points_.size(); ++count) {
                const std::size_t index = points_[count];
                const bool isNew =
                    wishes_.try_emplace(pointOf(cell, index), Wish{piece.pattern[index], kSettled}).second;
                for (const Cell other : cellsAt(cell, index)) {
                    if (isNew && before != nullptr && (*before)[index] != piece.pattern[index] &&
                        patternAt(other) != nullptr) {
                        enqueue(other);
                    }
                }
            }
            grid_->set(cell, piece.id);
        }
    }

    const TerrainSet* set_;
    IdGrid* grid_;
    std::uint8_t colour_;
    std::set<Cell> cells_;
    std::vector<std::size_t> points_; ///< Those that the set uses.
    std::map<TileId, Pattern> patterns_;
    Grid<int> distances_;
    std::map<Cell, Wish> wishes_; ///< By point.
    std::deque<Cell> queue_;
    std::set<Cell> queued_;
};

} // namespace

void paintTerrain(Map& map, std::size_t layer, const std::vector<Cell>& cells, Terrain terrain) {
    Stroke(map.terrains->at(terrain.set), map.layers.at(layer).cells, cells, terrain.colour).paint();
}

void eraseTerrain(Map& map, std::size_t layer, const std::vector<Cell>& cells) {
    IdGrid& grid = map.layers.at(layer).cells;
    for (const TerrainSet& set : map.terrains ? std::span(*map.terrains) : std::span<const TerrainSet>()) {
        Stroke(set, grid, cells, 0).erase();
    }
    for (const Cell cell : cells) {
        grid.set(cell, 0);
    }
}

} // namespace triptych::levels
