#include "core/levels/map/auto_rules.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr int kAnyValue = 1'000'001;
/// A condition names a group of values as this much times one more than the group's number.
constexpr int kGroupStep = 1000;

/// LDtk's dice for a cell, from 0 to below `sides`. It runs as JavaScript, so the product is rounded to a double.
int roll(std::int64_t seed, Cell cell, int sides) {
    const auto mixed = static_cast<std::int32_t>(seed + (cell.x * 374'761'393LL) + (cell.y * 668'265'263LL));
    const auto scrambled =
        static_cast<std::int32_t>(static_cast<std::int64_t>((mixed ^ (mixed >> 13)) * 1'274'126'177.0));
    return (scrambled ^ (scrambled >> 16)) % std::max(1, sides);
}

Cell directionOf(unsigned mirrors) {
    return {(mirrors & 1U) != 0 ? -1 : 1, (mirrors & 2U) != 0 ? -1 : 1};
}

bool isInTurn(const AutoRule& rule, Cell cell) {
    using enum AutoRule::Checker;
    const int x = rule.checker == Horizontal ? cell.x + (cell.y / rule.period.y % 2) : cell.x - rule.phase.x;
    const int y = rule.checker == Vertical ? cell.y + (cell.x / rule.period.x % 2) : cell.y - rule.phase.y;
    return x % rule.period.x == 0 && y % rule.period.y == 0;
}

bool matches(const AutoRules& rules, const AutoRule& rule, const IdGrid& grid, Cell cell, Cell direction) {
    return std::ranges::all_of(rule.conditions, [&](const AutoRule::Condition& condition) {
        const Cell at = cell + Cell{condition.offset.x * direction.x, condition.offset.y * direction.y};
        const auto value =
            rules.area.contains(at) ? static_cast<int>(grid.at(at) & kIntGridValueBits) : rule.valueOutside;
        if (!value) {
            return false;
        }
        const int wanted = std::abs(condition.value);
        bool isIt = wanted == kAnyValue ? *value != 0 : *value == wanted;
        if (wanted != kAnyValue && wanted >= kGroupStep) {
            const auto group = rules.groupOfValue.find(*value);
            isIt = group != rules.groupOfValue.end() && group->second == (wanted / kGroupStep) - 1;
        }
        return isIt == (condition.value > 0);
    });
}

void place(const AutoRules& rules, const AutoRule& rule, Cell cell, unsigned mirrors, std::vector<RuleTile>& tiles) {
    const std::int64_t seed = std::int64_t{rules.seed} + rule.uid;
    const std::int64_t ownSeed = seed + (rule.mirrorsChooseAnew ? mirrors : 0);
    const std::vector<int>& numbers = rule.choices[roll(ownSeed, cell, static_cast<int>(rule.choices.size()))];
    const Cell spread = rule.mostScatter - rule.leastScatter;
    const Cell shift =
        rule.shift + rule.leastScatter + Cell{roll(ownSeed, cell, spread.x + 1), roll(seed + 1, cell, spread.y + 1)};
    const auto inStamp = [&](int number, auto along, double pivot, double layerPivot) {
        const auto [first, last] = std::ranges::minmax(numbers, {}, along);
        const double cells = along(number) - along(first) - (pivot * (along(last) - along(first))) + layerPivot;
        return rule.isStamp ? static_cast<int>(std::clamp(cells * rules.gridSize, -1e6, 1e6)) : 0;
    };
    const auto column = [&](int number) { return number % rules.tilesetColumns; };
    const auto row = [&](int number) { return number / rules.tilesetColumns; };
    const Cell direction = directionOf(mirrors);
    for (const int number : numbers) {
        const Cell offset = shift + Cell{inStamp(number, column, rule.pivot.x, rules.pivot.x),
                                         inStamp(number, row, rule.pivot.y, rules.pivot.y)};
        tiles.push_back({.rule = rule.uid,
                         .cell = cell,
                         .position = {(cell.x * rules.gridSize) + (offset.x * direction.x),
                                      (cell.y * rules.gridSize) + (offset.y * direction.y)},
                         .number = number,
                         .mirrors = mirrors,
                         .opacity = rule.opacity});
    }
}

bool hidesTheRest(const AutoRules& rules, const AutoRule& rule, std::span<const RuleTile> placed) {
    const bool staysPut = rule.shift == Cell{} && rule.leastScatter == Cell{} && rule.mostScatter == Cell{};
    return std::ranges::any_of(placed, [&](const RuleTile& tile) {
        const bool isOpaque =
            tile.number >= 0 && tile.number < std::ssize(rules.opaque) && rules.opaque[tile.number] == '1';
        return rule.breaks || (staysPut && rule.opacity >= 1 && isOpaque);
    });
}

/// The cells whose tiles the edits may have changed.
Grid<std::uint8_t> cellsInDoubt(const AutoRules& rules, const Layer& source, const Layer* blocker) {
    int reach = 0;
    for (const AutoRule& rule : rules.rules) {
        for (const auto& [offset, value] : rule.conditions) {
            reach = std::max({reach, std::abs(offset.x), std::abs(offset.y)});
        }
    }
    Grid<std::uint8_t> doubts(rules.area.width, rules.area.height);
    rules.area.forEach([&](Cell cell) {
        if (source.cells.at(cell) != source.cellsUnderDecals.at(cell)) {
            doubts.fill({cell.x - reach, cell.y - reach, (2 * reach) + 1, (2 * reach) + 1}, 1);
        } else if (blocker != nullptr && blocker->cells.at(cell) != blocker->cellsUnderDecals.at(cell)) {
            doubts[cell] = 1;
        }
    });
    return doubts;
}

/// A cell's tiles after the edits. The file tells where LDtk's noise is high or low for each rule that matched before.
/// For the other rules, patches of the same size stand in for it.
std::vector<RuleTile> redone(const AutoRules& rules, const Layer& source, Cell cell,
                             const std::vector<RuleTile>& stored) {
    std::map<int, bool> known;
    const auto wasHigh = [&](const AutoRule& rule) { return std::ranges::contains(stored, rule.uid, &RuleTile::rule); };
    const auto before = applyRules(rules, source.cellsUnderDecals, cell,
                                   [&](const AutoRule& rule) { return known[rule.uid] = wasHigh(rule); });
    const auto after = applyRules(rules, source.cells, cell, [&](const AutoRule& rule) {
        const Cell patch{static_cast<int>(cell.x * *rule.noiseScale), static_cast<int>(cell.y * *rule.noiseScale)};
        return known.contains(rule.uid) ? known[rule.uid] : roll(std::int64_t{rules.seed} - rule.uid, patch, 100) < 50;
    });
    return after == before && !stored.empty() ? stored : after;
}

} // namespace

std::vector<RuleTile> applyRules(const AutoRules& rules, const IdGrid& grid, Cell cell,
                                 const std::function<bool(const AutoRule&)>& isNoiseHigh) {
    std::vector<RuleTile> tiles;
    for (const AutoRule& rule : rules.rules) {
        if (rule.choices.empty() || !isInTurn(rule, cell) ||
            (rule.chance < 1 && roll(std::int64_t{rules.seed} + rule.uid, cell, 100) >= rule.chance * 100)) {
            continue;
        }
        const std::size_t first = tiles.size();
        const unsigned allowed = (rule.mirrorsAcross ? 1U : 0U) | (rule.mirrorsDown ? 2U : 0U);
        for (unsigned mirrors = 0;
             mirrors <= allowed && ((rules.mirrorsAddUp && !rule.breaks) || tiles.size() == first); ++mirrors) {
            if ((mirrors & ~allowed) == 0 && matches(rules, rule, grid, cell, directionOf(mirrors)) &&
                (!rule.noiseScale || isNoiseHigh(rule))) {
                place(rules, rule, cell, mirrors, tiles);
            }
        }
        if (hidesTheRest(rules, rule, std::span(tiles).subspan(first))) {
            break;
        }
    }
    return tiles;
}

std::vector<RuleTile> ruleTilesOf(const Map& map, const Layer& layer) {
    const AutoRules& rules = *layer.rules;
    const auto layerWith = [&](int key) {
        const auto found = std::ranges::find(map.layers, key, &Layer::key);
        return key < 0 || found == map.layers.end() ? nullptr : &*found;
    };
    const Layer* source = layerWith(rules.source);
    const Layer* blocker = layerWith(rules.blocker);
    if (source == nullptr || (source->cells == source->cellsUnderDecals &&
                              (blocker == nullptr || blocker->cells == blocker->cellsUnderDecals))) {
        return rules.stored;
    }
    const Grid<std::uint8_t> doubts = cellsInDoubt(rules, *source, blocker);
    std::vector<RuleTile> tiles;
    std::map<Cell, std::vector<RuleTile>> doubted;
    for (const RuleTile& tile : rules.stored) {
        (doubts.at(tile.cell) != 0 ? doubted[tile.cell] : tiles).push_back(tile);
    }
    rules.area.forEach([&](Cell cell) {
        if (doubts[cell] != 0 && (blocker == nullptr || blocker->cells.at(cell) == 0)) {
            tiles.append_range(redone(rules, *source, cell, doubted[cell]));
        }
    });
    std::map<int, int> depths;
    for (int depth = 0; const AutoRule& rule : rules.rules) {
        depths[rule.uid] = --depth;
    }
    std::ranges::stable_sort(
        tiles, {}, [&](const RuleTile& tile) { return std::tuple(depths[tile.rule], tile.cell.y, tile.cell.x); });
    return tiles;
}

} // namespace triptych::levels
