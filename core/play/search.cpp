#include "core/play/search.h"

#include "core/play/errand_guide.h"

#include <cmath>
#include <memory_resource>
#include <queue>
#include <unordered_map>
#include <unordered_set>

namespace triptych::play {
namespace {

/// How much more the way ahead weighs than the time spent. Above 1, A* trades a slightly slower route for speed.
constexpr float kGreed = 2;
/// How many times over a slow hero's move may be held, until it has got somewhere new.
constexpr int kMostRepeats = 4;
constexpr auto kWaitingBeats = std::to_array({12, 40});
constexpr float kWatchedPixels = 80;
/// Caps memory on a huge level, where patience alone would not.
constexpr std::size_t kMostNodes = 1'500'000;
constexpr std::size_t kUsualStates = 2048;

class Hasher {
public:
    void add(std::int64_t value) {
        hash_ = (hash_ ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15ULL;
        hash_ ^= hash_ >> 29U;
    }
    void add(float value, float grain) { add(static_cast<std::int64_t>(std::floor(value / grain))); }
    std::uint64_t value() const { return hash_; }

private:
    std::uint64_t hash_ = 0x51ED270B;
};

class Search {
public:
    Search(const Simulation& start, const RouteGuide& guide, const SearchGrain& grain, SearchEffort& effort, Goal goal)
        : guide_(&guide), errands_(guide, grain.keysFirst), goal_(std::move(goal)), grain_(grain), effort_(&effort),
          scratch_(start.clone()), ticksPerMove_(std::max(1, start.arena().ticksIn(grain.beatsPerMove))) {
        const Hero hero = start.hero();
        keep({.parent = -1, .print = fingerprint(hero)}, hero);
    }

    SearchResult run(const Job& job) {
        for (const std::int64_t before = effort_->work; !open_.empty();) {
            if (++stalled_ > grain_.patience || effort_->work - before > grain_.mostWork ||
                nodes_.size() > kMostNodes) {
                return resultAt(nearest_, SearchEnd::GaveUp);
            }
            job.throwIfCancelled();
            const int node = open_.top().node;
            open_.pop();
            if (expand(node)) {
                return resultAt(static_cast<int>(nodes_.size()) - 1, SearchEnd::Won);
            }
        }
        return resultAt(nearest_, SearchEnd::Exhausted);
    }

private:
    struct Node {
        int parent;
        Buttons move;
        int ticks;
        std::uint64_t print;
        std::unique_ptr<Simulation> world; // Dropped on expansion.
    };

    struct Entry {
        float priority;
        int node;
        bool operator<(const Entry& other) const { return priority > other.priority; }
    };

    /// Tries every move from a node. Returns true if the last node kept is a win.
    bool expand(int node) {
        ++effort_->expanded;
        const auto world = std::move(nodes_[static_cast<std::size_t>(node)].world);
        listMoves(world->usefulButtons() & grain_.allowed);
        if (std::ranges::any_of(moves_, [&](Buttons move) { return tryMove(*world, {node, move, ticksPerMove_}); })) {
            return true;
        }
        return world->rewardsWaiting() && world->hero().vx == 0 && std::ranges::any_of(kWaitingBeats, [&](int beats) {
                   return tryMove(*world, {node, {}, world->arena().ticksIn(beats)});
               });
    }

    bool tryMove(const Simulation& world, Node child) {
        const int repeats = world.arena().extras().areUnfamiliar ? kMostRepeats : 1;
        const int ticks = std::exchange(child.ticks, 0);
        scratch_->assign(world);
        Hero hero;
        do {
            scratch_->hold(child.move, ticks);
            child.ticks += ticks;
            hero = scratch_->hero();
            child.print = scratch_->running() ? fingerprint(hero) : 0;
        } while (child.ticks < repeats * ticks && child.print == nodes_[child.parent].print &&
                 hero.position() != world.hero().position());
        effort_->work += scratch_->work() - world.work();
        effort_->gapDeaths += scratch_->outcome() == Outcome::Fell ? 1 : 0;
        effort_->enemyDeaths += scratch_->outcome() == Outcome::Killed ? 1 : 0;
        if (grain_.staysInside && !isInside(hero)) {
            return false;
        }
        if (scratch_->outcome() == Outcome::Won || (goal_ && scratch_->running() && goal_(*scratch_))) {
            nodes_.push_back(std::move(child));
            return true;
        }
        if (scratch_->running() && seen_.insert(child.print).second) {
            keep(std::move(child), hero);
        }
        return false;
    }

    bool isInside(const Hero& hero) const {
        const auto width = static_cast<float>(scratch_->arena().surfaces().width());
        return hero.y >= -kTileSize && hero.x >= 0 && hero.x <= (width + 1) * kTileSize;
    }

    void listMoves(Buttons useful) {
        constexpr auto kPaces = std::to_array<Buttons>({kRight | kRun, kLeft | kRun, 0, kRight, kLeft});
        const auto add = [&](Buttons move) {
            if (!std::ranges::contains(moves_, move & useful)) {
                moves_.push_back(move & useful);
            }
        };
        moves_.clear();
        for (const Buttons jump : {Buttons{}, kJump}) {
            for (const Buttons pace : std::span(kPaces).first(grain_.everyMove ? kPaces.size() : 3)) {
                add(pace | jump);
            }
        }
        std::ranges::for_each(std::array{kUp, kDown, kShoot}, add);
        if (scratch_->arena().extras().dash.speed > 0) {
            add(kRight | kRun | kAction);
            add(kLeft | kRun | kAction);
        }
    }

    std::uint64_t fingerprint(const Hero& hero) {
        Hasher hasher;
        hasher.add(hero.x, grain_.pixels);
        hasher.add(hero.y, grain_.pixels);
        hasher.add(hero.vx + (grain_.speed / 2), grain_.speed);
        hasher.add(hero.onGround ? 0 : hero.vy, 2 * grain_.speed);
        hasher.add(static_cast<int>(hero.mayJump) + (hero.jumpTicks > 0 ? 2 : 0) + (hero.climbing ? 4 : 0) +
                   (hero.onGround ? 8 : 0) + (hero.ducking ? 16 : 0) + (32 * hero.power));
        // Only a hero at rest waits for a cannon; counting its clock everywhere would multiply the states by 25.
        hasher.add(scratch_->hiddenState(grain_.watchThings && hero.onGround && hero.vx == 0));
        if (grain_.watchThings) {
            scratch_->listThings(things_);
        }
        for (const Thing& thing : things_) {
            if (std::abs(thing.x - hero.x) < kWatchedPixels && std::abs(thing.y - hero.y) < kWatchedPixels) {
                hasher.add(thing.x, 12);
                hasher.add(thing.y, 12);
                hasher.add((thing.phase * 4) + thing.facing);
            }
        }
        return hasher.value();
    }

    /// Where the hero is, as far as boredom goes. To a search that watches things, a cell is new to a hero who is about
    /// to bounce in it, or who will rise higher from it.
    std::int64_t placeOf(const Hero& hero, float beyond) const {
        const auto isUnderfoot = [&](const Thing& thing) {
            return thing.stompable && std::abs(thing.x - hero.x) < 2 * kTileSize && thing.y > hero.y &&
                   thing.y < hero.y + (4 * kTileSize);
        };
        const Cell cell = hero.cell();
        Hasher hasher;
        hasher.add((static_cast<std::int64_t>(beyond) << 32) + (static_cast<std::int64_t>(cell.x) * 4096) + cell.y);
        if (grain_.watchThings && !hero.onGround) {
            hasher.add(hero.riseLeft, kTileSize);
            hasher.add(std::ranges::any_of(things_, isUnderfoot) ? 1 : 0);
        }
        return static_cast<std::int64_t>(hasher.value());
    }

    /// Queues the scratch world.
    void keep(Node child, const Hero& hero) {
        const Arena& arena = scratch_->arena();
        const int node = static_cast<int>(nodes_.size());
        const Cell cell = hero.cell();
        const bool hasErrands = !goal_ && arena.extras().areUnfamiliar;
        const auto [guide, beyond] =
            hasErrands ? errands_.from(*scratch_, effort_->work) : ErrandGuide::Bearing{guide_, 0};
        const float toGo = grain_.guided ? beyond + guide->tilesToGo(hero)
                                         : std::abs(static_cast<float>(arena.ends().exit.x) - (hero.x / kTileSize));
        if (const float left = hero.onGround ? beyond + guide->tilesToGo(cell) : leastToGo_; left < leastToGo_) {
            leastToGo_ = left;
            nearest_ = node;
            stalled_ = 0;
        }
        const int visits = grain_.guided ? visits_[placeOf(hero, beyond)]++ : 0;
        const float spent =
            static_cast<float>(scratch_->tick()) * guide_->abilities().topSpeed / arena.ticksPerSecond();
        open_.push({spent + (kGreed * toGo) + (grain_.boredom * static_cast<float>(visits)), node});
        child.world = scratch_->clone();
        nodes_.push_back(std::move(child));
    }

    SearchResult resultAt(int node, SearchEnd end) const {
        SearchResult result{.end = end, .inputs = {}};
        while (node > 0) {
            const Node& step = nodes_[static_cast<std::size_t>(node)];
            result.inputs.insert(result.inputs.end(), step.ticks, step.move);
            node = step.parent;
        }
        std::ranges::reverse(result.inputs);
        return result;
    }

    const RouteGuide* guide_;
    ErrandGuide errands_;
    Goal goal_;
    SearchGrain grain_;
    SearchEffort* effort_;
    std::unique_ptr<Simulation> scratch_;
    int ticksPerMove_;
    std::vector<Thing> things_;
    std::vector<Buttons> moves_;
    std::vector<Node> nodes_;
    std::priority_queue<Entry> open_;
    std::pmr::monotonic_buffer_resource arena_; // Nothing leaves these two, so nothing is freed until the end.
    std::pmr::unordered_set<std::uint64_t> seen_{kUsualStates, &arena_};
    std::pmr::unordered_map<std::int64_t, int> visits_{kUsualStates, &arena_};
    float leastToGo_ = std::numeric_limits<float>::max();
    int nearest_ = 0;
    int stalled_ = 0;
};

} // namespace

SearchResult search(const Simulation& start, const RouteGuide& guide, const SearchGrain& grain, SearchEffort& effort,
                    const Job& job, const Goal& goal) {
    return Search(start, guide, grain, effort, goal).run(job);
}

} // namespace triptych::play
