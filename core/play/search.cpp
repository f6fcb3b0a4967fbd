#include "core/play/search.h"

#include <cmath>
#include <memory_resource>
#include <queue>
#include <unordered_map>
#include <unordered_set>

namespace triptych::play {
namespace {

/// How much more the way ahead weighs than the time spent. Above 1, A* trades a slightly slower route for speed.
constexpr float kGreed = 2;
/// Tiles added for each earlier visit to a cell, so that the search leaves a hopeless place instead of sifting it.
constexpr float kBoredom = 0.25F;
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
    Search(const Simulation& start, const RouteGuide& guide, const SearchGrain& grain, SearchEffort& effort)
        : guide_(&guide), grain_(grain), effort_(&effort), scratch_(start.clone()),
          ticksPerMove_(std::max(1, start.arena().ticksIn(grain.beatsPerMove))) {
        keep(-1, {}, start.hero());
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
        for (const Buttons move : moves_) {
            scratch_->assign(*world);
            scratch_->hold(move, ticksPerMove_);
            effort_->work += scratch_->work() - world->work();
            effort_->gapDeaths += scratch_->outcome() == Outcome::Fell ? 1 : 0;
            effort_->enemyDeaths += scratch_->outcome() == Outcome::Killed ? 1 : 0;
            const Hero hero = scratch_->hero();
            if (grain_.staysInside && !isInside(hero)) {
                continue;
            }
            if (scratch_->outcome() == Outcome::Won) {
                nodes_.push_back({node, move, nullptr});
                return true;
            }
            if (scratch_->running() && seen_.insert(fingerprint(hero)).second) {
                keep(node, move, hero);
            }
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

    /// Queues the scratch world as a child of `parent`.
    void keep(int parent, Buttons move, const Hero& hero) {
        const Arena& arena = scratch_->arena();
        const int node = static_cast<int>(nodes_.size());
        const Cell cell = hero.cell();
        const float toGo = grain_.guided ? guide_->tilesToGo(hero)
                                         : std::abs(static_cast<float>(arena.ends().exit.x) - (hero.x / kTileSize));
        if (hero.onGround) {
            noteProgress(node, cell);
        }
        const int visits = grain_.guided ? visits_[(static_cast<std::int64_t>(cell.x) * 4096) + cell.y]++ : 0;
        const float spent =
            static_cast<float>(scratch_->tick()) * guide_->abilities().topSpeed / arena.ticksPerSecond();
        open_.push({spent + (kGreed * toGo) + (kBoredom * static_cast<float>(visits)), node});
        nodes_.push_back({parent, move, scratch_->clone()});
    }

    void noteProgress(int node, Cell cell) {
        if (const float toGo = guide_->tilesToGo(cell); toGo < leastToGo_) {
            leastToGo_ = toGo;
            nearest_ = node;
            stalled_ = 0;
        }
    }

    SearchResult resultAt(int node, SearchEnd end) const {
        SearchResult result{.end = end, .inputs = {}};
        while (node > 0) {
            const Node& step = nodes_[static_cast<std::size_t>(node)];
            result.inputs.insert(result.inputs.end(), ticksPerMove_, step.move);
            node = step.parent;
        }
        std::ranges::reverse(result.inputs);
        return result;
    }

    const RouteGuide* guide_;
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
                    const Job& job) {
    return Search(start, guide, grain, effort).run(job);
}

} // namespace triptych::play
