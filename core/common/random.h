#pragma once

#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

namespace triptych {

/// A hash that is the same on every machine and in every release (FNV-1a, mixed), so it may be stored.
std::uint64_t stableHash(std::string_view bytes);

/// A seeded generator (SplitMix64). Unlike <random>'s distributions, it draws alike under every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    std::uint64_t next();
    /// An independent generator for one part of a job.
    Random fork() { return Random(next()); }

    /// In [0, count).
    std::size_t below(std::size_t count) { return next() % count; }
    /// In [low, high].
    int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
    /// In [low, high).
    double uniform(double low = 0, double high = 1);
    double normal(double mean = 0, double deviation = 1);
    bool chance(double probability) { return uniform() < probability; }
    /// An index, drawn in proportion to its weight.
    std::size_t weighted(std::span<const double> weights);

    template <typename Range>
    const auto& pick(const Range& items) {
        return items[below(std::size(items))];
    }

    template <typename Range>
    void shuffle(Range& items) {
        for (std::size_t left = std::size(items); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

} // namespace triptych
