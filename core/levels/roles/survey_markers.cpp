#include "core/levels/formats/common/role_guess.h"
#include "core/levels/map/properties.h"
#include "core/levels/map/roles.h"
#include "core/levels/map/shapes.h"
#include "core/levels/roles/survey.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels {
namespace {

/// How strongly something says that an object is the start or the exit. Distance decides only between equals.
enum Evidence : std::uint8_t { None, Faint, Suggestive, Strong, Plain, Stated };

constexpr std::string_view kLastResorts = "exit goal finish checkpoint trophy stair castle";

struct Clue {
    Evidence evidence = None;
    const char* reason = "";
};

struct Candidate {
    const Layer* layer;
    const MapObject* object;
    std::string words; ///< All that it is called.
    Tile role;
    Cell cell;
    bool leadsAway; ///< It names another map.
    Clue clue;
};

bool leadsAway(const std::vector<Property>& properties) {
    return findProperty(properties, {"level", "map", "nextlevel", "nextmap", "tolevel", "tomap", "targetlevel",
                                     "targetmap", "targetroom", "destination", "dest", "scene", "nextscene", "room",
                                     "goto", "next", "to"}) != nullptr ||
           std::ranges::any_of(properties, [](const Property& each) {
               return each.value.ends_with(".tmx") || each.value.ends_with(".tmj");
           });
}

bool isPassage(const Candidate& candidate) {
    return mentions(candidate.words, "door gate portal teleport teleporter warp transition");
}

bool isCalled(const Candidate& candidate, std::string_view key) {
    const MapObject& object = *candidate.object;
    return plainName(object.roleName) == key || plainName(object.type) == key ||
           (object.type.empty() && plainName(object.name) == key);
}

Clue clueToStart(const Candidate& candidate) {
    const auto makesEnemies = [](const Property& each) {
        return mentions(each.name + " " + each.value, "enemy monster mob npc");
    };
    if (isCalled(candidate, "start")) {
        return {Stated, "It is called the start."};
    }
    if (candidate.role == Tile::Start &&
        mentions(candidate.words, "start player hero playerspawn playerstart startpoint startpos")) {
        return {Plain, "By its name."};
    }
    if (mentions(candidate.words, "entrance entry begin") ||
        (isPassage(candidate) && mentions(candidate.words, "main default start"))) {
        return {Strong, "It is called the way in."};
    }
    if (candidate.role == Tile::Start && std::ranges::none_of(candidate.object->properties, makesEnemies)) {
        return {mentions(candidate.words, "spawnpoint") ? Plain : Suggestive,
                "Something appears here, perhaps the player."};
    }
    return mentions(candidate.words, "respawn") ? Clue{Faint, "The player comes back here."} : Clue{};
}

Clue clueToExit(const Candidate& candidate) {
    if (isCalled(candidate, "exit")) {
        return {Stated, "It is called the exit."};
    }
    if (candidate.role == Tile::Exit) {
        return mentions(candidate.words, "trigger") ? Clue{Suggestive, "By its name."} : Clue{Plain, "By its name."};
    }
    if (mentions(candidate.words, "nextlevel levelchange changelevel win")) {
        return {Plain, "By its name."};
    }
    if (candidate.leadsAway && (isPassage(candidate) || candidate.role == Tile::Air)) {
        return {Strong, "It leads to another map, and is the farthest such way from the start."};
    }
    if (isPassage(candidate)) {
        return {Suggestive, "It is the door that is farthest from the start."};
    }
    return mentions(candidate.words, kLastResorts) ? Clue{Faint, "Nothing else looks like an exit."} : Clue{};
}

/// Makes the likeliest candidate the marker, and takes that role from the others. Returns where it is.
template <typename Merit>
std::optional<Cell> choose(const Map& map, std::vector<Candidate>& candidates, Tile marker, const Merit& merit,
                           Guesses& guesses) {
    const auto best = std::ranges::max_element(
        candidates, {}, [&](const Candidate& each) { return std::pair(each.clue.evidence, merit(each.cell)); });
    const Evidence evidence = best == candidates.end() ? None : best->clue.evidence;
    const std::string& key = map.game->kind(marker).key;
    for (const Candidate& other : candidates) {
        const bool isAnotherExit = marker == Tile::Exit && other.clue.evidence == Stated;
        if (other.role == marker && !isAnotherExit && (evidence == None || &other != &*best)) {
            guesses[ownRoleKeyOf(*other.object)] = {"none", fmt::format("It is not the likeliest {}.", key), false};
        }
    }
    if (evidence == None) {
        return std::nullopt;
    }
    const auto rivals =
        std::ranges::count(candidates, evidence, [](const Candidate& each) { return each.clue.evidence; });
    guesses[ownRoleKeyOf(*best->object)] = {
        key, best->clue.reason, (rivals > 1 && (marker == Tile::Start || evidence < Stated)) || evidence < Plain,
        fmt::format("that \"{}\" in column {} is the {}", nameOf(map, *best->layer, *best->object), best->cell.x, key)};
    const Cell cell = best->cell;
    candidates.erase(best);
    return cell;
}

std::optional<Candidate> candidateFor(const Map& map, const Layer& layer, const MapObject& object) {
    Candidate candidate{&layer,
                        &object,
                        nameOf(map, layer, object) + " " + object.name,
                        roleOf(map, layer, object),
                        cellStoodIn(edgeInCells(map, layer, object)),
                        leadsAway(propertiesOf(map, object))};
    if (const Property* source = findProperty(object.properties, {"respath", "prefab"})) {
        candidate.words += " " + source->value;
    }
    // A layer's name speaks for what it holds, unless that is a crowd with names of their own.
    if (!object.role && (layer.objects.size() <= 2 || (object.type.empty() && object.name.empty()))) {
        const Tile ofLayer = guessRole(layer.name).value_or(Tile::Air);
        candidate.role = candidate.role == Tile::Air && isMarker(ofLayer) ? ofLayer : candidate.role;
        candidate.words += " " + layer.name;
    }
    const bool isFree =
        isMarker(candidate.role) || candidate.role == Tile::Air || map.game->kind(candidate.role).has(Locked);
    // Some engines have to be told that a trigger collides.
    const bool isTrigger = candidate.role == Tile::Ground && !guessRole(object.type) && !object.type.empty() &&
                           clueToExit(candidate).evidence >= Plain;
    const bool isScenery =
        layer.role == Tile::Air || (object.role == Tile::Air && !mentions(candidate.words, kLastResorts));
    return (isFree || isTrigger) && !isScenery ? std::optional(candidate) : std::nullopt;
}

/// A tile layer that is named for a marker, and holds no more than its picture, is that marker.
void findMarkerLayers(const Map& map, Guesses& guesses) {
    constexpr int kMostCells = 6;
    for (const Layer& layer : map.layers) {
        const Tile named =
            layer.kind == Layer::Kind::Tiles && !layer.role ? guessRole(layer.name).value_or(Tile::Air) : Tile::Air;
        int cells = 0;
        (isMarker(named) ? layer.cells.area() : Area{}).forEach([&](Cell cell) {
            cells += layer.cells.at(cell) != 0 ? 1 : 0;
        });
        if (cells > 0 && cells <= kMostCells) {
            guesses[roleKeyOf(layer)] = {map.game->kind(named).key, "By its name.", cells > 1,
                                         fmt::format("the layer \"{}\"", layer.name)};
        }
    }
}

} // namespace

void surveyMarkers(const Map& map, Guesses& guesses) {
    findMarkerLayers(map, guesses);
    Map tilesOnly = map;
    std::vector<Candidate> candidates;
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            if (auto candidate = candidateFor(map, layer, object)) {
                candidates.push_back(*std::move(candidate));
            }
        }
    }
    for (Layer& layer : tilesOnly.layers) {
        layer.objects.clear();
    }
    const TileGrid painted = flatten(tilesOnly).tiles;
    const auto weigh = [&](Tile marker, bool isJoined, Clue (*clueTo)(const Candidate&)) {
        const bool isKnown = isJoined || findMarker(painted, marker);
        for (Candidate& candidate : candidates) {
            const Clue clue = clueTo(candidate);
            candidate.clue = isKnown && clue.evidence < Plain ? Clue{} : clue;
        }
    };
    weigh(Tile::Start, map.source->wayIn.has_value(), clueToStart);
    const auto leftmost = [](Cell cell) { return -cell.x; };
    const Cell start = choose(map, candidates, Tile::Start, leftmost, guesses)
                           .or_else([&] { return findMarker(painted, Tile::Start); })
                           .value_or(Cell{});
    weigh(Tile::Exit, map.source->wayOn.has_value(), clueToExit);
    // Of the two halves of a tall door, the lower is the one to walk into.
    const auto farthest = [&](Cell cell) {
        const bool isUpperHalf = std::ranges::any_of(candidates, [&](const Candidate& other) {
            return other.clue.evidence != None && other.cell == cell + Cell{0, 1};
        });
        return isUpperHalf ? 0 : std::hypot(cell.x - start.x, cell.y - start.y);
    };
    choose(map, candidates, Tile::Exit, farthest, guesses);
}

} // namespace triptych::levels
