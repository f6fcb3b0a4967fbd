#include "core/common/mapped.h"
#include "core/games/runtime/world.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace triptych::games {
namespace {

constexpr int kLiftSurveyBeats = 10 * play::kBeatsPerSecond;
constexpr int kLongestThrowBeats = 3 * play::kBeatsPerSecond;
constexpr float kHighestThrow = 16 * play::kTileSize;

Terrain terrainOf(const GameGraph& game, const GameLevel& level) {
    const auto contacts = mapped(game.nodes, [](const Node& node) { return contactOf(node.rules); });
    Terrain terrain(level.columns, level.rows, game.tileSize, contacts);
    for (const auto& [node, cell] : level.placements) {
        const Cell size = game.footprint(node);
        for (int row = 0; contacts[node] != kPassable && row < size.row; ++row) {
            for (int column = 0; column < size.column; ++column) {
                terrain.place(cell.column + column, cell.row + row, node);
            }
        }
    }
    return terrain;
}

play::Surface surfaceOf(Contact contact) {
    if ((contact & kClimbable) != 0) {
        return play::Surface::Ladder;
    }
    if ((contact & kSloped) != 0) {
        return play::Surface::Slope;
    }
    if ((contact & kBlocks) != 0) {
        return play::Surface::Solid;
    }
    return contact == kPassable ? play::Surface::Open : play::Surface::OneWay;
}

/// Whether a change can take a body further than it would go without.
bool mayCarry(Change change) {
    using enum Change;
    return change == Ride ||
           (change <= RestartTimer &&
            !std::ranges::contains(std::array{StopClimbing, Turn, FacePlayer, ScaleX, Brake, CapX}, change));
}

Body placed(Body body, const Terrain& terrain, Cell cell, float facing) {
    body.x = terrain.edgeOf(cell.column) + terrain.tileSize() / 2;
    body.y = terrain.edgeOf(cell.row + 1);
    body.facing = facing;
    return body;
}

} // namespace

Stage::Stage(const GameGraph& game, const GameLevel& level, std::optional<play::Ends> ends)
    : terrain_(terrainOf(game, level)), screenWidth_(terrain_.edgeOf(game.screenColumns)),
      screenHeight_(terrain_.edgeOf(game.screenRows)), zoom_(play::kTileSize / terrain_.tileSize()),
      winsStanding_(!ends) {
    ticksPerSecond_ = game.ticksPerSecond;
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        const Node& node = game.nodes[id];
        parts_.push_back(
            {Behaviour(node.rules),
             {.node = id, .halfWidth = std::max(0.5F, node.width / 2), .height = std::max(2.0F, node.height)}});
        for (const Effect& effect : node.rules | std::views::transform(&Rule::effects) | std::views::join) {
            if (effect.change == Change::Spawn && effect.other != kNoNode && effect.other < game.nodeCount()) {
                parts_.back().offspring.push_back(effect.other);
            }
        }
    }
    for (const Rule& rule : game.nodes[game.player()].rules) {
        study(rule);
    }
    studyThreats(game);
    const float onward = !ends && !level.goal.empty() && level.goal.right() <= level.start.column ? -1 : 1;
    opening_.push_back(placed(parts_[game.player()].prototype, terrain_, level.start, onward));
    for (const auto& [node, cell] : level.placements) {
        if (!isMapPiece(game.nodes[node].role) && node != game.player()) {
            opening_.push_back(placed(parts_[node].prototype, terrain_, cell, -onward));
        }
    }
    survey();
    surveyAids();
    if (const play::Area& goal = level.goal; !ends && !goal.empty()) {
        ends_ = {{level.start.column, level.start.row}, {goal.x + goal.width / 2, goal.bottom() - 1}};
        finishLine_ = goal;
        winsClimbing_ = true;
        return;
    }
    ends_ = ends.value_or(play::Ends{{level.start.column, level.start.row}, {level.goalColumn, level.start.row}});
    finishAtExit(!ends || ends->exitAssumed);
    if (!ends) {
        finishLine_.width = std::max(1, level.columns - level.goalColumn);
    }
}

/// A player that is measured apart from its game names nodes that are not there.
void Stage::study(const Rule& ofPlayer) {
    const bool moves = std::ranges::any_of(ofPlayer.effects, mayCarry, &Effect::change);
    for (const Condition& condition : ofPlayer.conditions) {
        buttons_ |= bit(condition.button, wordFor(condition.fact).takesButton());
        if (wordFor(condition.fact).takesNode() && condition.other != kNoNode && condition.other < std::ssize(parts_)) {
            Part& other = parts_[condition.other];
            other.hurts |= harms(ofPlayer);
            other.hurtsFromAbove |= harms(ofPlayer) && condition.fact != Fact::BumpsInto;
            other.movesPlayer |= moves;
        }
        using enum Fact;
        const bool isUntried = wordFor(condition.fact).takesButton() && condition.button >= Button::Shoot;
        hasOddMoves_ |=
            moves &&
            (isUntried || std::ranges::contains(std::array{FacingWall, FacingLedge, AtLevelBottom, BelowLevel, Random,
                                                           JustHurt, FormAtLeast, Invulnerable, ScoreAtLeast, NoneLeft},
                                                condition.fact));
    }
}

/// Notes what the player's shots can hit, and what hurts the player by rules of its own.
void Stage::studyThreats(const GameGraph& game) {
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        parts_[id].isPlayersShot = std::ranges::contains(parts_[game.player()].offspring, id);
        for (const Effect& effect : game.nodes[id].rules | std::views::transform(&Rule::effects) | std::views::join) {
            const bool hits = effect.change == Change::Strike || effect.change == Change::Remove;
            if (hits && effect.other == game.player()) {
                parts_[id].hurts = parts_[id].hurtsFromAbove = true;
            } else if (hits && effect.other != kNoNode && effect.other < game.nodeCount()) {
                parts_[effect.other].isTarget |= parts_[id].isPlayersShot;
            }
        }
    }
}

/// Tells a search's guide where lifts go and how high springs throw, by letting them.
void Stage::surveyAids() {
    const Body& player = opening_.front();
    const Behaviour& hero = parts_[player.node].behaviour;
    Terrain sky(0, 0, static_cast<int>(terrain_.tileSize()), {});
    sky.setLimits({-1e5F, 1e5F, 1e5F});
    std::set<play::Cell> perches;
    for (const Body& thing : std::span(opening_).subspan(1)) {
        const Part& part = parts_[thing.node];
        if (hero.rides(thing.node)) {
            hasLifts_ = extras_.areUnfamiliar = true;
            Body lift = thing;
            for (int tick = 0; tick < ticksIn(kLiftSurveyBeats); ++tick) {
                part.behaviour.advance(lift, {&terrain_});
                perches.insert({terrain_.cellAt(lift.x), terrain_.cellAt(lift.y - lift.height - 1)});
            }
        } else if (part.movesPlayer && !part.hurts && part.behaviour.isInert()) {
            Body thrown = player;
            thrown.x = thing.x;
            thrown.y = thing.y - thing.height + 1;
            thrown.vy = 2;
            play::Flight flight{.heights = {0}};
            do {
                hero.advance(thrown, {&sky, {&thing, 1}, play::kJump, play::kJump});
                flight.heights.push_back((thing.y - thrown.y) * zoom_);
            } while (thrown.vy < 0 && std::ssize(flight.heights) < ticksIn(kLongestThrowBeats) &&
                     flight.heights.back() < kHighestThrow);
            extras_.launchers.push_back({{terrain_.cellAt(thing.x), terrain_.cellAt(thing.y - 1)}, std::move(flight)});
        }
    }
    extras_.perches.assign(perches.begin(), perches.end());
}

void Stage::survey() {
    surfaces_ = {terrain_.columns(), terrain_.rows()};
    surfaces_.area().forEach(
        [this](play::Cell cell) { surfaces_[cell] = surfaceOf(terrain_.contactAt(cell.x, cell.y)); });
    for (const Body& body : opening_) {
        const play::Cell cell{terrain_.cellAt(body.x), terrain_.cellAt(body.y - 1)};
        if (const Part& part = parts_[body.node]; part.hurtsFromAbove && part.behaviour.isInert() && !part.isTarget &&
                                                  surfaces_.at(cell) == play::Surface::Open) {
            surfaces_.set(cell, play::Surface::Harmful);
        }
    }
}

std::unique_ptr<play::Simulation> Stage::begin() const {
    return std::make_unique<World>(*this);
}

std::unique_ptr<play::Arena> Stage::runway() const {
    auto flat = std::make_unique<Stage>(*this);
    flat->terrain_ =
        Terrain(kRunwayFloor.right(), kRunwayFloor.bottom(), static_cast<int>(terrain_.tileSize()), {kBlocks});
    kRunwayFloor.forEach([&](play::Cell cell) { flat->terrain_.place(cell.x, cell.y, 0); });
    flat->opening_ = {placed(opening_.front(), terrain_, {kRunwayStart.x, kRunwayStart.y}, 1)};
    flat->finishLine_ = {};
    flat->extras_ = {};
    flat->survey();
    return flat;
}

std::optional<play::Aids> Stage::aids() const {
    std::set<NodeId> present;
    for (const Body& body : opening_) {
        present.insert(body.node);
    }
    for (std::size_t known = 0; known != present.size();) {
        known = present.size();
        for (const NodeId node : std::set(present)) {
            present.insert_range(parts_[node].offspring);
        }
    }
    // Rules can move a thing in any way, so nothing bounds where the player might be thrown by one.
    const bool mayThrow = std::ranges::any_of(present, [this](NodeId node) { return parts_[node].movesPlayer; });
    // A harmful body need not fill its cell.
    return hasOddMoves_ || mayThrow ? std::nullopt : std::optional(play::Aids{.survivesHarm = true});
}

play::Abilities measureAbilities(const GameGraph& game) {
    return game.player() == kNoNode ? play::Abilities{} : play::measureAbilities(Stage(game, {}));
}

} // namespace triptych::games
