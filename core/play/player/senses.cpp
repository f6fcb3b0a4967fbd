#include "core/play/player/senses.h"

#include "core/play/player/foresight.h"

#include <cmath>
#include <ranges>

namespace triptych::play {
namespace {

enum Channel : std::uint8_t { Walls, Platforms, Stompable, Harmful };

constexpr int kColumnsBehind = 3;
constexpr int kRowsAbove = 6;
constexpr int kGroundColumns = 13;
constexpr std::size_t kEnemiesWatched = 3;
constexpr std::size_t kSensesPerEnemy = 8;
constexpr std::size_t kAbilitySenses = 6;
constexpr int kDeepestDrop = 12;

class Perception {
public:
    Perception(const Simulation& world, const Intent& intent)
        : world_(&world), player_(world.hero()), intent_(intent), heading_(static_cast<float>(intent.heading)),
          feet_{static_cast<int>(player_.x / kTileSize), static_cast<int>(std::floor(player_.y / kTileSize))},
          offset_(heading_ * ((player_.x / kTileSize) - static_cast<float>(feet_.x) - 0.5F)) {
        world.listThings(foes_);
        std::erase_if(foes_, [](const Thing& thing) { return !thing.foe; });
    }

    Observation take(const RouteGuide& guide) {
        seen_.heldMove = intent_.heldMove;
        viewTerrain();
        viewFoes();
        senseSelf();
        senseGround();
        for (const float sense : foresee(*world_, guide, intent_.heading)) {
            add({sense});
        }
        senseEnemies();
        senseAbilities(guide.abilities());
        return seen_;
    }

private:
    Surface tileAhead(int columns, int row) const {
        // The ground at the finish seems to go on, as the edge columns do.
        const Area finish = world_->arena().finishLine();
        const int toFinish = intent_.heading * (finish.x - feet_.x);
        const bool isAhead = toFinish >= 0 && finish.contains({finish.x, feet_.y});
        const Cell cell{feet_.x + (intent_.heading * (isAhead ? std::min(columns, toFinish) : columns)), row};
        return world_->surfaceAt(cell);
    }

    /// Marks a place given in columns ahead, sharing it between the two nearest columns.
    void mark(Channel channel, float columns, int rowsDown, float strength = 1) {
        const float place = columns + kColumnsBehind;
        const float left = std::floor(place);
        const int row = rowsDown + kRowsAbove;
        for (const int side : {0, 1}) {
            const int column = static_cast<int>(left) + side;
            if (column >= 0 && column < Observation::kColumns && row >= 0 && row < Observation::kRows) {
                const float share = side == 0 ? 1 - (place - left) : place - left;
                const int index = (((channel * Observation::kRows) + row) * Observation::kColumns) + column;
                std::uint8_t& value = seen_.view[static_cast<std::size_t>(index)];
                value =
                    static_cast<std::uint8_t>(std::min(255.0F, static_cast<float>(value) + (255 * share * strength)));
            }
        }
    }

    void viewTerrain() {
        const int depth = world_->arena().surfaces().height();
        Area{-kColumnsBehind - 1, -kRowsAbove, Observation::kColumns + 2, Observation::kRows}.forEach([&](Cell at) {
            const int row = feet_.y + at.y;
            const Surface tile = tileAhead(at.x, std::min(row, depth - 1));
            const float columns = static_cast<float>(at.x) - offset_;
            if (blocks(tile)) {
                mark(Walls, columns, at.y);
            } else if (tile == Surface::Harmful || row >= depth) {
                mark(Harmful, columns, at.y);
            } else if (tile == Surface::OneWay || tile == Surface::Ladder || tile == Surface::Slope) {
                mark(Platforms, columns, at.y);
            }
        });
    }

    void viewFoes() {
        for (const Thing& foe : foes_) {
            const float rows = ((foe.y - 15) / kTileSize) - static_cast<float>(feet_.y);
            const float upper = std::floor(rows);
            const Channel channel = foe.stompable ? Stompable : Harmful;
            mark(channel, ahead(foe) / kTileSize, static_cast<int>(upper), 1 - (rows - upper));
            mark(channel, ahead(foe) / kTileSize, static_cast<int>(upper) + 1, rows - upper);
        }
    }

    void senseSelf() {
        add({heading_ * player_.vx / 8, player_.onGround ? 0 : player_.vy / 10, flag(player_.onGround),
             flag(player_.mayJump), static_cast<float>(player_.jumpTicks) / 5, 2 * offset_,
             (player_.y / kTileSize) - static_cast<float>(feet_.y), flag(player_.power > 0), intent_.timingError / 2,
             flag(jumps(intent_.heldMove)), flag(jumps(intent_.landedMove)),
             flag(paceOf(intent_.heldMove) != paceOf(intent_.landedMove))});
        for (const Pace pace : {Pace::Stand, Pace::Retreat, Pace::Walk, Pace::Run}) {
            add({flag(paceOf(intent_.heldMove) == pace)});
        }
        for (const Cell waypoint : intent_.waypoints) {
            const Cell away = waypoint - feet_;
            add({std::clamp(heading_ * static_cast<float>(away.x) / 6, -2.0F, 2.0F),
                 std::clamp(static_cast<float>(away.y) / 4, -2.0F, 2.0F)});
        }
        const float toExit = heading_ * static_cast<float>(world_->arena().ends().exit.x - feet_.x);
        add({toExit < 0 ? 0 : std::max(0.0F, 1 - (toExit / 12))});
    }

    /// How far below the feet the floor of a column is: negative for a wall, nothing for a deadly drop.
    std::optional<float> floorAhead(int columns) const {
        int row = feet_.y;
        while (row > feet_.y - kRowsAbove && blocks(tileAhead(columns, row))) {
            --row;
        }
        while (!carries(tileAhead(columns, row + 1))) {
            ++row;
            if (row > feet_.y + kDeepestDrop || tileAhead(columns, row) == Surface::Harmful) {
                return std::nullopt;
            }
        }
        return (((static_cast<float>(row) * kTileSize) + 15) - player_.y) / kTileSize;
    }

    void senseGround() {
        std::array<float, 3> first{kGroundColumns, kGroundColumns, kGroundColumns}; // Brink, far side and wall.
        for (int columns = 0; columns < kGroundColumns; ++columns) {
            const std::optional<float> floor = floorAhead(columns);
            add({flag(!floor), floor.value_or(0) / 4});
            const float edge = static_cast<float>(columns) - offset_ - 0.5F;
            if (!floor) {
                first[0] = std::min(first[0], edge);
            } else if (first[0] < edge) {
                first[1] = std::min(first[1], edge);
            }
            if (floor.value_or(0) < -0.1F) {
                first[2] = std::min(first[2], edge);
            }
        }
        for (const float tiles : first) {
            add({std::max(0.0F, 1 - (tiles / 12)), std::max(0.0F, 1 - (tiles / 5)), std::max(0.0F, 1 - (tiles / 2))});
        }
    }

    void senseEnemies() {
        // What lies a little ahead matters most.
        std::ranges::stable_sort(foes_, {}, [this](const Thing& foe) {
            const float along = ahead(foe);
            return (along < 0 ? -3 * along : along) + (std::abs(foe.y - player_.y) / 2);
        });
        for (const Thing& foe : foes_ | std::views::take(kEnemiesWatched)) {
            const float along = std::clamp(ahead(foe) / 64, -3.0F, 3.0F);
            const float down = std::clamp((foe.y - static_cast<float>(foe.height) - player_.y) / 48, -3.0F, 3.0F);
            const float drift = std::abs(foe.vx) * static_cast<float>(foe.facing);
            add({1, along, down, heading_ * drift / 4, foe.onGround && !foe.hops ? 0 : foe.vy / 6, flag(!foe.stompable),
                 flag(foe.hops), 2 * std::exp(-2 * ((along * along) + (down * down)))});
        }
    }

    /// Each is near zero for the classic hero.
    void senseAbilities(const Abilities& can) {
        static_assert(21 + (2 * kGroundColumns) + 9 + (kPlanCount * kSensesPerPlan) +
                          (kEnemiesWatched * kSensesPerEnemy) + kAbilitySenses ==
                      Observation::kSenseCount);
        sensed_ = Observation::kSenseCount - kAbilitySenses;
        const auto beside = [](float value, float classic) {
            return std::clamp(2 * ((value / classic) - 1), -2.0F, 2.0F);
        };
        add({beside(can.jumpHeight, kClassicAbilities.jumpHeight), beside(can.jumpLength, kClassicAbilities.jumpLength),
             beside(can.topSpeed, kClassicAbilities.topSpeed), beside(can.airTime, kClassicAbilities.airTime),
             flag(!holds(world_->arena().buttons(), Button::Run)), (static_cast<float>(player_.height) / 12) - 1});
    }

    float ahead(const Thing& thing) const { return heading_ * (thing.x - player_.x); }
    static float flag(bool value) { return value ? 1 : 0; }

    void add(std::initializer_list<float> values) {
        for (const float value : values) {
            seen_.senses.at(sensed_++) = value;
        }
    }

    const Simulation* world_;
    Hero player_;
    std::vector<Thing> foes_;
    Intent intent_;
    float heading_;
    Cell feet_;
    float offset_; // From the middle of the player's column, in tiles along the heading.
    Observation seen_;
    std::size_t sensed_ = 0;
};

} // namespace

Observation perceive(const Simulation& world, const RouteGuide& guide, const Intent& intent) {
    return Perception(world, intent).take(guide);
}

} // namespace triptych::play
