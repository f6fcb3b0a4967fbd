#include "core/levels/suggest/repertoire.h"

#include "core/levels/map/roles.h"

namespace triptych::levels {
namespace {

/// Ground that is drawn with more tiles than this has edges and corners.
constexpr std::size_t kMostPlainTiles = 2;

bool isThing(Tile role) {
    return isEnemy(role) || role == Tile::Coin || role == Tile::Spikes;
}

bool hasTileFor(const Map& map, Tile kind) {
    if (map.source->vglc) {
        return std::string_view("XSoBbt!@g").contains(map.game->kind(kind).symbol);
    }
    return std::ranges::any_of(
        map.layers, [&](const Layer& layer) { return layer.kind == Layer::Kind::Tiles && tileFor(map, layer, kind); });
}

/// Whether the ground is its own picture, in a tile or two that fit anywhere.
bool hasPlainGround(const Map& map) {
    std::set<TileId> used;
    bool isPictured = true;
    for (const Layer& layer : map.layers) {
        std::set<TileId> own;
        layer.cells.area().forEach([&](Cell cell) { own.insert(layer.cells.at(cell)); });
        std::erase_if(own, [&](TileId id) { return roleOf(map, layer, id) != Tile::Ground; });
        isPictured = isPictured && (own.empty() || layer.visible);
        used.merge(own);
    }
    return isPictured && !used.empty() && used.size() <= kMostPlainTiles;
}

} // namespace

Repertoire::Repertoire(const Map& map)
    : game_(map.game), canReshape_(!map.isForeign() || map.source->format == MapFormat::Ldtk || hasPlainGround(map)) {
    const Level level = flatten(map);
    const TileGrid roles = level.roles();
    std::vector<Tile> own = game_->ownKinds();
    std::erase_if(own, [&](Tile kind) { return !isThing(game_->kind(kind).role) || game_->kind(kind).has(Unlocking); });
    const bool hasOwnEnemies = std::ranges::any_of(own, [&](Tile kind) { return isEnemy(game_->kind(kind).role); });
    isClassic_ = map.hasOwnArt() && !hasOwnEnemies && (map.source->companion.empty() || hasTileFor(map, Tile::Pipe));
    for (int index = 0; index < kRoleCount; ++index) {
        const auto role = static_cast<Tile>(index);
        const bool isPresent = std::ranges::contains(level.tiles.values(), role);
        // Triptych's own tiles have all that the classic game has, whichever game they are used for.
        const bool suits = !map.hasOwnArt() || isPresent || role == Tile::Ground || role == Tile::Platform ||
                           (isClassic_ ? role != Tile::Spikes : !hasOwnEnemies);
        kinds_[index] = role == Tile::Air || (suits && hasTileFor(map, role)) ||
                        (isThing(role) && std::ranges::contains(map.source->entityRoles, role));
    }
    for (const Tile kind : own) {
        kinds_[std::to_underlying(kind)] =
            hasTileFor(map, kind) || (map.hasOwnArt() && map.source->format != MapFormat::Text);
    }
    // One that floats or swims would be out of place on the ground, where suggestions put things.
    for (Prop& prop : isClassic_ ? std::vector<Prop>() : contentsOf(map).props) {
        const Tile role = game_->kind(prop.role).role;
        const bool suits = role == Tile::Coin ? !game_->kind(prop.role).has(Unlocking)
                                              : isFloor(roles.at({prop.foot.x, prop.foot.y + 1}));
        if (isThing(role) && suits && !prop.objects.empty() && (isEnemy(role) || prop.cells.width <= 2)) {
            kinds_[std::to_underlying(prop.role)] = true;
            models_[prop.role].push_back(std::move(prop));
        }
    }
}

std::vector<Tile> Repertoire::kindsFor(Tile role) const {
    std::vector<Tile> found;
    for (std::size_t index = 0; index < game_->kinds.size(); ++index) {
        if (const Tile own = game_->kinds[index].role; kinds_[index] && (isEnemy(role) ? isEnemy(own) : own == role)) {
            found.push_back(static_cast<Tile>(index));
        }
    }
    return found;
}

std::vector<std::string> Repertoire::apply(Map& map, const TileGrid& tiles, Random& random) const {
    const TileGrid before = flatten(map).tiles;
    TileGrid plain = tiles;
    std::vector<std::pair<Cell, const Prop*>> copies;
    std::vector<std::string> names;
    std::map<Tile, const Prop*> chosen; // A row of pickups is all of one kind.
    tiles.area().forEach([&](Cell cell) {
        const Kind& kind = game_->kind(tiles[cell]);
        if (tiles[cell] == before[cell] || !isThing(kind.role)) {
            return;
        }
        const auto models = models_.find(tiles[cell]);
        if (models != models_.end() && (isEnemy(kind.role) || !chosen.contains(tiles[cell]))) {
            chosen[tiles[cell]] = &random.pick(models->second);
        }
        if (models != models_.end()) {
            copies.emplace_back(cell, chosen[tiles[cell]]);
            plain[cell] = Tile::Air;
        }
        names.push_back(models != models_.end() ? copies.back().second->label : kind.key);
    });
    applyRoles(map, plain);
    for (const auto& [cell, model] : copies) {
        putCopy(map, *model, cell - model->foot);
    }
    return names;
}

} // namespace triptych::levels
