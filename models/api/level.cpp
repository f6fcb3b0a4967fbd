#include "core/common/mapped.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"
#include "models/api/access.h"

#include <fmt/ranges.h>

namespace triptych {

using detail::Access;

namespace {

levels::Tile tileNamed(const Game& game, const std::string& key) {
    const levels::Definition& definition = *Access::definitionOf(game);
    const std::optional<levels::Tile> tile = definition.kindNamed(key);
    if (!tile || definition.kind(*tile).has(levels::Unplaced)) {
        throw Error(fmt::format("\"{}\" is not a kind that a level of {} can hold. Those are {}.", key, game.name(),
                                fmt::join(mapped(game.kinds(), &Kind::key), ", ")));
    }
    return *tile;
}

} // namespace

Level Access::levelOf(levels::Map map) {
    Level level(map.width, map.height, gameOf(map.game, map.movement));
    level.data_->tiles = levels::flatten(map).tiles;
    level.data_->origin = std::move(map);
    return level;
}

levels::Map Access::mapOf(const Level& level) {
    const auto& [game, tiles, origin, warnings] = *level.data_;
    if (!origin) {
        return levels::mapFromLevel({.tiles = tiles, .movement = movementOf(game), .game = definitionOf(game)});
    }
    levels::Map map = *origin;
    levels::applyRoles(map, tiles);
    return map;
}

levels::Level Access::flattened(const Level& level) {
    return levels::flatten(mapOf(level));
}

Level::Level(int columns, int rows, const Game& game) {
    levels::requireSaneSize(columns, rows, {});
    data_ = std::make_unique<Data>(game, levels::TileGrid(columns, rows));
}

Level Level::fromRows(const std::vector<std::string>& rows, const Game& game) {
    const auto columns = rows.empty() ? 0 : std::ssize(rows.front());
    levels::requireSaneSize(columns, std::ssize(rows), {});
    Level level(static_cast<int>(columns), static_cast<int>(rows.size()), game);
    for (int y = 0; y < level.rows(); ++y) {
        for (int x = 0; x < std::min(columns, std::ssize(rows[y])); ++x) {
            const auto symbol = static_cast<unsigned char>(rows[y][x]);
            const auto tile = symbol == ' ' ? levels::Tile::Air : Access::definitionOf(game)->kindWithSymbol(symbol);
            if (!tile) {
                throw Error(fmt::format("the symbol {:?} at x {}, y {} has no meaning in {}", rows[y].substr(x, 1), x,
                                        y, game.name()));
            }
            level.data_->tiles[{x, y}] = *tile;
        }
        if (std::ssize(rows[y]) != columns) {
            throw Error(
                fmt::format("the grid is ragged: row {} has {} tiles, and row 0 has {}", y, rows[y].size(), columns));
        }
    }
    return level;
}

Level Level::fromCells(int columns, const std::vector<int>& cells, const std::map<int, std::string>& kinds,
                       const Game& game) {
    const auto rows = columns > 0 ? std::ssize(cells) / columns : 0;
    if (columns > 0 && rows * columns != std::ssize(cells)) {
        throw Error(fmt::format("the grid is ragged: {} cells do not make whole rows of {}", cells.size(), columns));
    }
    levels::requireSaneSize(columns, rows, {});
    std::map<int, levels::Tile> tiles;
    for (const auto& [number, key] : kinds) {
        tiles[number] = tileNamed(game, key);
    }
    Level level(columns, static_cast<int>(rows), game);
    level.data_->tiles.area().forEach([&](play::Cell cell) {
        const int number = cells[(cell.y * columns) + cell.x];
        const auto tile = tiles.find(number);
        if (tile == tiles.end()) {
            throw Error(fmt::format("tile {}, at x {}, y {}, was given no kind", number, cell.x, cell.y));
        }
        level.data_->tiles[cell] = tile->second;
    });
    return level;
}

Level Level::open(const std::filesystem::path& file, const std::string& part) {
    levels::OpenedMap opened = levels::openMap(file, {.part = part});
    Level level = Access::levelOf(std::move(opened.map));
    level.data_->warnings = std::move(opened.warnings);
    return level;
}

Level::Level(const Level& other) : data_(std::make_unique<Data>(*other.data_)) {}

Level& Level::operator=(const Level& other) {
    if (this != &other) {
        *data_ = *other.data_;
    }
    return *this;
}

Level::~Level() = default;

int Level::columns() const {
    return data_->tiles.width();
}

int Level::rows() const {
    return data_->tiles.height();
}

std::string Level::kindAt(int x, int y) const {
    return Access::definitionOf(data_->game)->kind(data_->tiles[detail::requireInside(data_->tiles, x, y)]).key;
}

void Level::set(int x, int y, const std::string& kind) {
    levels::TileGrid& tiles = data_->tiles;
    const play::Cell cell = detail::requireInside(tiles, x, y);
    const levels::Tile tile = tileNamed(data_->game, kind);
    if (const auto old = levels::isMarker(tile) ? levels::findMarker(tiles, tile) : std::nullopt) {
        tiles[*old] = levels::Tile::Air;
    }
    tiles[cell] = tile;
}

std::vector<std::string> Level::toRows() const {
    const levels::Definition& definition = *Access::definitionOf(data_->game);
    std::vector<std::string> symbols(rows());
    data_->tiles.area().forEach([&](play::Cell cell) {
        const levels::Kind& kind = definition.kind(data_->tiles[cell]);
        symbols[cell.y] += kind.symbol != 0 ? kind.symbol : definition.kind(kind.role).symbol;
    });
    return symbols;
}

Game Level::game() const {
    return data_->game;
}

Level Level::under(const Game& game) const {
    levels::Map map = Access::mapOf(*this);
    map.game = Access::definitionOf(game);
    map.movement = Access::movementOf(game);
    Level level = Access::levelOf(std::move(map));
    level.data_->warnings = data_->warnings;
    return level;
}

std::vector<std::string> Level::save(const std::filesystem::path& file) const {
    return levels::saveMap(Access::mapOf(*this), file);
}

} // namespace triptych
