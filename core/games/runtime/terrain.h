#pragma once

#include "core/games/graph/rule.h"

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace triptych::games {

/// What a tile does to a body, as flags. Each comes from one of the tile's own rules.
using Contact = std::uint8_t;
inline constexpr Contact kPassable = 0;
inline constexpr Contact kBlocks = 1;
inline constexpr Contact kCarries = 2; ///< holds up what lands on it, and lets the rest through
inline constexpr Contact kClimbable = 4;
inline constexpr Contact kRisesRight = 8; ///< carries along its diagonal
inline constexpr Contact kRisesLeft = 16;
inline constexpr Contact kSloped = kRisesRight | kRisesLeft;
inline constexpr Contact kCarriesAtTop = 32; ///< as a ladder does, whose other rungs let things fall

Contact contactOf(std::span<const Rule> rules);
/// The rules that give a tile this contact; the inverse of contactOf().
std::vector<Rule> rulesFor(Contact contact);

/// A map of tile kinds with the contact of each kind. Its top left is (0, 0); all outside is passable.
class Terrain {
public:
    static constexpr int kEmpty = -1;

    Terrain() = default;
    Terrain(int columns, int rows, int tileSize, std::vector<Contact> contacts);

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] float tileSize() const { return tileSize_; }
    [[nodiscard]] bool contains(int column, int row) const {
        return column >= 0 && column < columns_ && row >= 0 && row < rows_;
    }
    /// The column or row that holds a coordinate.
    [[nodiscard]] int cellAt(float pixels) const {
        // Truncation floors once the value is positive, and is several times faster than std::floor.
        constexpr int kLift = 64;
        return static_cast<int>(static_cast<double>(pixels) * perPixel_ + kLift) - kLift;
    }
    [[nodiscard]] float edgeOf(int cell) const { return static_cast<float>(cell) * tileSize_; }

    [[nodiscard]] int kindAt(int column, int row) const {
        return contains(column, row) ? kinds_[row * columns_ + column] : kEmpty;
    }
    [[nodiscard]] Contact contactAt(int column, int row) const {
        const int kind = kindAt(column, row);
        return kind == kEmpty ? kPassable : contacts_[kind];
    }
    void place(int column, int row, int kind);
    void setContact(int kind, Contact contact) {
        contacts_[kind] = contact;
        mayHaveSlopes_ |= (contact & kSloped) != 0;
    }
    [[nodiscard]] bool mayHaveSlopes() const { return mayHaveSlopes_; }

    /// Where the level ends, for rules about its sides and bottom.
    struct Limits {
        float left = 0;
        float right = 0;
        float bottom = 0;
    };
    [[nodiscard]] const Limits& limits() const { return limits_; }
    void setLimits(const Limits& limits) { limits_ = limits; }

private:
    int columns_ = 0;
    int rows_ = 0;
    float tileSize_ = 1;
    double perPixel_ = 1;
    std::vector<std::int16_t> kinds_;
    std::vector<Contact> contacts_;
    Limits limits_;
    bool mayHaveSlopes_ = false;
};

} // namespace triptych::games
