#pragma once

#include "core/levels/map/map.h"

#include <functional>

/// LDtk's auto-layers: pictures that rules place wherever an IntGrid shows a pattern.
namespace triptych::levels {

/// The part of a tile number that is the value of an IntGrid's cell.
inline constexpr TileId kIntGridValueBits = 0xFFFF;

struct AutoRule {
    enum class Checker : std::uint8_t { None, Horizontal, Vertical };
    /// A value that one cell near the rule's own must have or, if it is negative, must not have.
    struct Condition {
        Cell offset;
        int value = 0;
    };

    int uid = 0;
    std::vector<Condition> conditions;
    std::optional<int> valueOutside;
    std::vector<std::vector<int>> choices; ///< It places one of these groups of tiles.
    bool isStamp = false;                  ///< Whether a group is laid out as in its tileset.
    MapPoint pivot;
    double chance = 1;
    double opacity = 1;
    bool breaks = false; ///< Whether a match ends the search for its cell.
    bool mirrorsAcross = false;
    bool mirrorsDown = false;
    bool mirrorsChooseAnew = false; ///< As they do since LDtk 1.3.
    Cell period{1, 1};
    Cell phase;
    Checker checker = Checker::None;
    Cell shift;
    Cell leastScatter;
    Cell mostScatter;
    std::optional<double> noiseScale; ///< If it applies only where a field of noise is high.
};

/// A tile that a rule has placed.
struct RuleTile {
    int rule = 0;
    Cell cell;            ///< Where the rule matched.
    Cell position;        ///< In the layer's pixels.
    int number = 0;       ///< In the tileset.
    unsigned mirrors = 0; ///< 1 for across, plus 2 for down.
    double opacity = 1;

    auto operator<=>(const RuleTile&) const = default;
};

/// The rules that are in force on one layer of one level.
struct AutoRules {
    std::vector<AutoRule> rules; ///< In the order in which they are tried. The first lies on top.
    int source = 0;              ///< The key of the layer that they read.
    int blocker = -1;            ///< That of a layer whose tiles keep them away.
    Area area;
    int seed = 0;
    int gridSize = 16;
    bool mirrorsAddUp = true; ///< Before LDtk 1.0, the first way in which a rule matched was the only one.
    MapPoint pivot;
    std::map<int, int> groupOfValue;
    int tilesetColumns = 1;
    std::string opaque;             ///< A '1' for each tile that hides what is under it.
    std::map<int, TileId> pictures; ///< By number in the tileset.
    std::vector<RuleTile> stored;   ///< What the file holds, from the back to the front.
};

/// The tiles that the rules give one cell. `isNoiseHigh` is asked about a rule with noise that matches otherwise.
std::vector<RuleTile> applyRules(const AutoRules& rules, const IdGrid& grid, Cell cell,
                                 const std::function<bool(const AutoRule&)>& isNoiseHigh);

/// The tiles of a layer with rules, from the back to the front: those of the file, and new ones round every edit.
std::vector<RuleTile> ruleTilesOf(const Map& map, const Layer& layer);

} // namespace triptych::levels
