#include "core/levels/games/learned_game.h"

#include "core/games/runtime/world.h"
#include "core/io/text.h"
#include "core/levels/level.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

using games::Contact;
using games::Node;
using games::NodeId;
using games::Role;

Tile standardKind(std::string_view key) {
    return standardGame()->kindNamed(key).value_or(Tile::Ground);
}

/// The standard kind that does most nearly what a node's rules do.
Tile roleOf(const Node& node) {
    const Contact contact = contactOf(node.rules);
    if ((contact & games::kClimbable) != 0) {
        return Tile::Ladder;
    }
    if ((contact & games::kSloped) != 0) {
        return standardKind((contact & games::kRisesRight) != 0 ? "slope" : "slope-down");
    }
    if (contact != games::kPassable) {
        return (contact & games::kBlocks) != 0 ? Tile::Ground : Tile::Platform;
    }
    const auto minds = [](const games::Rule& rule) { return asks(rule, games::Fact::FacingLedge); };
    switch (node.role) {
    case Role::Enemy:
        return std::ranges::any_of(node.rules, minds) ? Tile::ShellGuard : Tile::Walker;
    case Role::Hazard:
        return Tile::Spikes;
    case Role::Pickup:
    case Role::PowerUp:
        return Tile::Coin;
    default:
        return Tile::Air;
    }
}

Art artOf(const Node& node, int tileSize) {
    Art art{.pixels = {node.picture.width, node.picture.height},
            .tilesWide = static_cast<float>(node.picture.width) / static_cast<float>(tileSize),
            .sink = node.sink / static_cast<float>(tileSize)};
    art.pixels.area().forEach([&](Cell cell) { art.pixels[cell] = node.picture.at(cell.x, cell.y); });
    return art;
}

class Interpreter final : public Engine {
public:
    /// Adds the game's things to `kinds`.
    Interpreter(games::Game game, std::vector<Kind>& kinds) : game_(std::move(game)), cast_(*game_.graph) {
        std::vector<NodeId> enemies;
        for (NodeId id = 0; id < cast_.nodeCount(); ++id) {
            const Node& node = cast_.nodes[id];
            kindByNode_.push_back(roleOf(node));
            if (isMapPiece(node.role) || id == cast_.player() || kinds.size() == kMostKinds) {
                continue;
            }
            // The prefix keeps a thing named "coin" apart from the standard role.
            Kind kind{.traits = Moving | (node.role == Role::Shot ? Unplaced : 0U),
                      .role = roleOf(node),
                      .key = "own-" + replaceAll(toLower(node.name), " ", "-"),
                      .label = node.name,
                      .art = artOf(node, cast_.tileSize)};
            kindByNode_.back() = static_cast<Tile>(kinds.size());
            nodeByKind_[kinds.size()] = id;
            kinds.push_back(std::move(kind));
            enemies.resize(enemies.size() + (node.role == Role::Enemy ? 1 : 0), id);
        }
        castStandardRoles(enemies);
    }

    std::unique_ptr<play::Arena> prepare(const Level& level, const Ends& ends) const override {
        return std::make_unique<games::Stage>(cast_, place(level, ends), ends);
    }

    CastLevel cast(const Level& level, const Ends& ends) const { return {cast_, place(level, ends), game_}; }

    games::GameLevel place(const Level& level, const Ends& ends) const {
        games::GameLevel placed{level.tiles.width(), level.tiles.height(), {}, {ends.start.x, ends.start.y}};
        level.tiles.area().forEach([&](Cell cell) {
            if (const auto node = nodeByKind_[std::to_underlying(level.tiles[cell])]) {
                placed.placements.push_back({*node, {cell.x, cell.y}});
            }
        });
        return placed;
    }

    Tile kindOf(int node) const override { return kindByNode_[node]; }
    bool isThing(Tile tile) const override {
        const auto node = nodeByKind_[std::to_underlying(tile)];
        return node && !isMapPiece(cast_.nodes[*node].role);
    }

    std::vector<std::string> notesOn(const Level& level) const override {
        const auto has = [&](const auto& test) { return std::ranges::any_of(level.tiles.values(), test); };
        std::vector<std::string> notes;
        if (has(isEnemy)) {
            notes.push_back(cast_.name + (isThing(Tile::Walker) ? " puts its own enemies in place of the level's."
                                                                : " has no enemies, so the level's are left out."));
        }
        if (has([](Tile tile) { return isCannon(tile) || tile == Tile::FlowerPipe || holdsPowerUp(tile); })) {
            notes.push_back(fmt::format("Under {}, cannons, flower pipes and boxes are plain walls.", cast_.name));
        }
        if (!level.fixtures.fragments.empty() ||
            has([all = standardGame()->ownKinds()](Tile tile) { return std::ranges::contains(all, tile); })) {
            notes.push_back(fmt::format("Under {}, {}platforms stay put, doors are open, and {} nothing.", cast_.name,
                                        knows(Role::Slope) ? "" : "slopes are steps, ",
                                        knows(Role::Spring) ? "water does" : "springs and water do"));
        }
        return notes;
    }

    void save(const std::filesystem::path& file) const override { saveGame(file, game_); }

private:
    [[nodiscard]] bool knows(Role role) const { return std::ranges::contains(game_.graph->nodes, role, &Node::role); }

    /// The map's pieces, spikes and coins get nodes of their own, since a game may lack them or leave them harmless.
    void castStandardRoles(const std::vector<NodeId>& enemies) {
        const auto add = [&](Tile tile, Role role, Contact contact, float size) {
            const float pixels = size * static_cast<float>(cast_.tileSize);
            cast_.nodes.push_back({.role = role, .width = pixels, .height = pixels, .rules = games::rulesFor(contact)});
            kindByNode_.push_back(tile);
            return *(nodeByKind_[std::to_underlying(tile)] = cast_.nodeCount() - 1);
        };
        const NodeId ground = add(Tile::Ground, Role::Ground, games::kBlocks, 1);
        add(Tile::Platform, Role::Platform, games::kCarries, 1);
        add(Tile::Ladder, Role::Ladder, games::kClimbable | games::kCarries, 1);
        const NodeId spikes = add(Tile::Spikes, Role::Hazard, games::kPassable, 0.9F);
        const NodeId coin = add(Tile::Coin, Role::Pickup, games::kPassable, 0.9F);
        std::vector<games::Rule>& rules = cast_.nodes[cast_.player()].rules;
        rules.insert(rules.begin(), {{{meeting(games::Fact::Touches, spikes)}, {{games::Change::Vanish}}},
                                     {{meeting(games::Fact::Touches, coin)}, {{games::Change::Remove, 0, coin}}}});
        for (std::size_t role = 0, enemy = 0; role < kRoleCount; ++role) {
            if (isSolid(static_cast<Tile>(role))) {
                nodeByKind_[role] = ground;
            } else if (isEnemy(static_cast<Tile>(role)) && !enemies.empty()) {
                nodeByKind_[role] = enemies[enemy++ % enemies.size()];
            }
        }
        for (const Tile mechanic : standardGame()->ownKinds()) {
            if (const Kind& kind = standardGame()->kind(mechanic); !kind.has(Locked)) {
                nodeByKind_[std::to_underlying(mechanic)] = nodeByKind_[std::to_underlying(kind.role)];
            }
        }
        if (knows(Role::Slope)) {
            add(standardKind("slope"), Role::Slope, games::kRisesRight, 1);
            add(standardKind("slope-down"), Role::Slope, games::kRisesLeft, 1);
        }
        if (const auto spring = std::ranges::find(cast_.nodes, Role::Spring, &Node::role);
            spring != cast_.nodes.end()) {
            nodeByKind_[std::to_underlying(standardKind("spring"))] = static_cast<NodeId>(spring - cast_.nodes.begin());
        }
    }

    games::Game game_;
    games::GameGraph cast_; ///< The game, with stand-ins for the standard roles.
    std::vector<Tile> kindByNode_;
    std::array<std::optional<NodeId>, kMostKinds> nodeByKind_;
};

} // namespace

SharedDefinition definitionOf(const games::Game& game, std::string source) {
    const games::GameGraph& graph = *game.graph;
    if (graph.player() == games::kNoNode) {
        throw Error({source}, fmt::format("{} has no player, so it cannot play a level", graph.name));
    }
    Definition definition = *standardGame();
    definition.name = graph.name;
    definition.source = std::move(source);
    definition.hero = artOf(graph.nodes[graph.player()], graph.tileSize);
    definition.engine = std::make_shared<const Interpreter>(game, definition.kinds);
    if (const play::Abilities can = measureAbilities(graph); can.airTime > 0) {
        definition.movement.jumpHeight = std::clamp<double>(can.jumpHeight, 1, 12);
        definition.movement.jumpDistance = std::clamp<double>(can.jumpLength, 2, 24);
    }
    return std::make_shared<const Definition>(std::move(definition));
}

CastLevel castLevel(const Level& level, const Ends& ends) {
    return dynamic_cast<const Interpreter&>(*level.game->engine).cast(level, ends);
}

} // namespace triptych::levels
