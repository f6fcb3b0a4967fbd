#include "core/levels/solver/search.h"

#include <cmath>
#include <limits>
#include <memory_resource>
#include <queue>
#include <unordered_map>
#include <unordered_set>

namespace triptych::levels {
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

void addSurroundings(Hasher& hasher, const World& world) {
    const Player& player = world.player();
    for (const Actor& actor : world.actors()) {
        if (std::abs(actor.x - player.x) < kWatchedPixels && std::abs(actor.y - player.y) < kWatchedPixels) {
            hasher.add(actor.x, 12);
            hasher.add(actor.y, 12);
            hasher.add((actor.timer / 6 * 4) + actor.facing);
        }
    }
    // Only a player at rest waits for a cannon; counting its phase everywhere would multiply the states by 25.
    if (player.onGround && player.vx == 0 && !world.course().cannonsIn(world.activeArea()).empty()) {
        hasher.add(world.tick() % World::kCannonPeriod / 4);
    }
}

class Search {
public:
    Search(const Course& course, const RouteGuide& guide, const SearchGrain& grain, SearchEffort& effort)
        : guide_(&guide), grain_(grain), effort_(&effort), scratch_(course) {
        keep(-1, {});
    }

    SearchResult run(const Job& job) {
        while (!open_.empty()) {
            if (++stalled_ > grain_.patience || nodes_.size() > kMostNodes) {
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
        std::unique_ptr<World> world; // Dropped on expansion.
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
        listMoves(*world);
        for (const Buttons move : moves_) {
            scratch_ = *world;
            for (int tick = 0; tick < grain_.ticksPerMove; ++tick) {
                scratch_.step(move);
            }
            effort_->gapDeaths += scratch_.outcome() == Outcome::Fell ? 1 : 0;
            effort_->enemyDeaths += scratch_.outcome() == Outcome::Killed ? 1 : 0;
            if (scratch_.outcome() == Outcome::Won) {
                nodes_.push_back({node, move, nullptr});
                return true;
            }
            if (scratch_.running() && seen_.insert(fingerprint(scratch_)).second) {
                keep(node, move);
            }
        }
        return false;
    }

    void listMoves(const World& world) {
        const Player& player = world.player();
        moves_ = {{.right = true, .run = true}, {.left = true, .run = true}, {}};
        if (grain_.everyMove) {
            moves_.insert(moves_.end(), {{.right = true}, {.left = true}});
        }
        if (player.mayJump || player.jumpTicks > 0) {
            for (std::size_t index = 0, count = moves_.size(); index < count; ++index) {
                moves_.push_back(moves_[index]);
                moves_.back().jump = true;
            }
        }
        const Cell feet = player.cell();
        const bool atLadder =
            world.terrain().at(feet) == Tile::Ladder || world.terrain().at({feet.x, feet.y + 1}) == Tile::Ladder;
        if (atLadder) {
            moves_.push_back({.up = true});
        }
        if (atLadder || (player.power != Power::Small && player.onGround)) {
            moves_.push_back({.down = true});
        }
    }

    std::uint64_t fingerprint(const World& world) const {
        const Player& player = world.player();
        Hasher hasher;
        hasher.add(player.x, grain_.pixels);
        hasher.add(player.y, grain_.pixels);
        hasher.add(player.vx + (grain_.speed / 2), grain_.speed);
        hasher.add(player.onGround ? 0 : player.vy, 2 * grain_.speed);
        hasher.add(static_cast<int>(player.mayJump) + (player.jumpTicks > 0 ? 2 : 0) + (player.climbing ? 4 : 0) +
                   (player.onGround ? 8 : 0) + (player.ducking ? 16 : 0) + (32 * std::to_underlying(player.power)));
        hasher.add(world.terrain().reshapings());
        if (grain_.watchActors) {
            addSurroundings(hasher, world);
        }
        return hasher.value();
    }

    /// Queues the scratch world as a child of `parent`.
    void keep(int parent, Buttons move) {
        const int node = static_cast<int>(nodes_.size());
        const Player& player = scratch_.player();
        const float toGo = grain_.guided
                               ? guide_->tilesToGo(player)
                               : std::abs(static_cast<float>(scratch_.course().ends().exit.x) - (player.x / kTileSize));
        if (player.onGround) {
            noteProgress(node, player);
        }
        const Cell cell = player.cell();
        const int visits = grain_.guided ? visits_[(static_cast<std::int64_t>(cell.x) * 4096) + cell.y]++ : 0;
        const float spent = static_cast<float>(scratch_.tick()) * scratch_.course().physique().topSpeed / kTileSize;
        open_.push({spent + (kGreed * toGo) + (kBoredom * static_cast<float>(visits)), node});
        nodes_.push_back({parent, move, std::make_unique<World>(scratch_)});
    }

    void noteProgress(int node, const Player& player) {
        if (const float toGo = guide_->tilesToGo(player.cell()); toGo < leastToGo_) {
            leastToGo_ = toGo;
            nearest_ = node;
            stalled_ = 0;
        }
    }

    SearchResult resultAt(int node, SearchEnd end) const {
        SearchResult result{.end = end, .inputs = {}};
        while (node > 0) {
            const Node& step = nodes_[static_cast<std::size_t>(node)];
            result.inputs.insert(result.inputs.end(), static_cast<std::size_t>(grain_.ticksPerMove), step.move);
            node = step.parent;
        }
        std::ranges::reverse(result.inputs);
        return result;
    }

    const RouteGuide* guide_;
    SearchGrain grain_;
    SearchEffort* effort_;
    World scratch_;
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

SearchResult search(const Course& course, const RouteGuide& guide, const SearchGrain& grain, SearchEffort& effort,
                    const Job& job) {
    return Search(course, guide, grain, effort).run(job);
}

} // namespace triptych::levels
