#include "core/games/expansion/yardstick.h"

#include "core/common/mapped.h"
#include "core/games/graph/conflicts.h"
#include "core/games/graph/mechanics.h"
#include "core/games/runtime/world.h"

#include <algorithm>

namespace triptych::games {
namespace {

constexpr std::array kAbilities{&Abilities::topSpeed, &Abilities::jumpHeight, &Abilities::jumpLength,
                                &Abilities::airTime};
/// A blend may outdo its ablest parent by this factor.
constexpr float kLeeway = 1.25F;
/// A sprint or a higher jump that adds less than this factor is not felt.
constexpr float kNoticeable = 1.15F;
/// A move is what a game is known by, and counts as this many other mechanics.
constexpr float kMoveWeight = 3;

/// 1 within the range, and the ratio to its nearer end outside.
float within(float value, float least, float most) {
    constexpr float kTiny = 1e-3F;
    value = std::max(kTiny, value);
    const float allowed = std::max(kTiny, std::min(std::max(value, least), most));
    return std::min(value, allowed) / std::max(value, allowed);
}

/// The greatest of what `measure` says while the buttons are held.
template <typename Measure>
float mostWhile(play::Simulation& world, Buttons buttons, int seconds, Measure measure) {
    float most = 0;
    for (int tick = world.arena().ticksIn(seconds * play::kBeatsPerSecond); tick > 0; --tick) {
        world.step(buttons);
        most = std::max(most, measure(world.hero()) / play::kTileSize);
    }
    return most;
}

} // namespace

Yardstick::Yardstick(std::span<const SharedGraph> parents) {
    const auto names = mapped(parents, [](const SharedGraph& parent) { return mechanicNamesOf(*parent); });
    for (const SharedGraph& parent : parents) {
        if (parent->player() != kNoNode) {
            handlings_.push_back(handlingOf(*parent));
        }
        auto& own = own_.emplace_back();
        for (const Mechanic& mechanic : mechanicsOf(*parent)) {
            const auto has = [&](const MechanicNames& other) { return std::ranges::contains(other, mechanic.name); };
            if (std::ranges::count_if(names, has) == 1) {
                own.emplace_back(mechanic.name, mechanic.isMove ? kMoveWeight : 1);
            }
        }
        conflicts_ += conflictsOf(*parent).size();
        hasDanger_ |= !harmfulThings(*parent).empty();
    }
}

Yardstick::Handling Yardstick::handlingOf(const GameGraph& game) {
    const Node& player = game.nodes[game.player()];
    const Stage stage(
        {.nodes = {{.role = Role::Player, .width = player.width, .height = player.height, .rules = player.rules}}}, {});
    const auto runway = stage.runway();
    const auto speed = [](float way) {
        return [way](const play::Hero& hero) { return way * hero.vx * play::kBeatsPerSecond; };
    };
    Handling handling{play::measureAbilities(stage)};
    const auto world = runway->begin();
    handling.walkSpeed = mostWhile(*world, play::kRight, 2, speed(1));
    const float topSpeed = mostWhile(*world, play::kRight | play::kRun, 2, speed(1));
    const play::Hero letGo = world->hero();
    handling.slide = mostWhile(*world, 0, 2, [&](const play::Hero& hero) { return hero.x - letGo.x; });
    world->step(play::kJump);
    handling.hopHeight = mostWhile(*world, 0, 2, [&](const play::Hero& hero) { return letGo.y - hero.y; });
    handling.backSpeed = mostWhile(*world, play::kLeft | play::kRun, 3, speed(-1));
    // Speeds within a tick overshoot those between ticks, so these two are given as shares of the same measure.
    handling.walkSpeed *= handling.can.topSpeed / std::max(1e-3F, topSpeed);
    handling.backSpeed *= handling.can.topSpeed / std::max(1e-3F, topSpeed);
    return handling;
}

float Yardstick::fitOf(const Handling& handling) const {
    if (handlings_.empty()) {
        return 1;
    }
    float fit = within(handling.backSpeed, 0.95F * handling.can.topSpeed, 1.05F * handling.can.topSpeed);
    fit *= fit * within(handling.slide, 0, 0.5F + kLeeway * std::ranges::max(handlings_, {}, &Handling::slide).slide);
    for (const auto ability : kAbilities) {
        const auto [least, most] =
            std::ranges::minmax(mapped(handlings_, [&](const Handling& parent) { return parent.can.*ability; }));
        fit *= within(handling.can.*ability, least, kLeeway * most);
    }
    return fit;
}

/// Having any mechanic of each parent counts for half.
float Yardstick::inheritanceIn(const MechanicNames& inPlay) const {
    float product = 1;
    for (const auto& own : own_) {
        float kept = 0;
        float all = 0;
        for (const auto& [name, weight] : own) {
            kept += std::ranges::contains(inPlay, name) ? weight : 0;
            all += weight;
        }
        product *= own.empty() ? 1 : (kept > 0 ? 0.5F + 0.5F * kept / all : 0.25F);
    }
    return product;
}

float Yardstick::worthOf(const GameGraph& game, MechanicNames inPlay, bool hasDanger) const {
    if (game.player() == kNoNode) {
        return 0;
    }
    const Handling handling = handlingOf(game);
    std::erase_if(inPlay, [&](std::string_view name) {
        return (name == "sprint" && handling.can.topSpeed < kNoticeable * handling.walkSpeed) ||
               (name == "high-jump" && handling.can.jumpHeight < kNoticeable * handling.hopHeight);
    });
    const std::size_t conflicts = std::max(conflicts_, conflictsOf(game).size()) - conflicts_;
    return inheritanceIn(inPlay) * fitOf(handling) * (hasDanger || !hasDanger_ ? 1 : 0.3F) /
           static_cast<float>(1 + conflicts);
}

float Yardstick::promiseOf(const GameGraph& game) const {
    return worthOf(game, mechanicNamesOf(game), !harmfulThings(game).empty());
}

} // namespace triptych::games
