#pragma once

#include "core/levels/generate/assembly.h"
#include "core/levels/generate/likeness.h"
#include "core/levels/generate/task.h"
#include "core/levels/suggest/suggestions.h"

namespace triptych::levels {

/// What is asked of a generator.
struct Wish {
    /// A change is one from the first example's score. A curve that is not as long as the result is stretched to it.
    std::optional<Goal> goal;
    int count = 1;
    std::uint64_t seed = 0;
    Taste taste;
};

/// Makes levels, or parts of one, in the manner of some examples. It is for one thread.
class Generator {
public:
    /// Learns. The first example gives the format, the tiles and the rules of play. Throws Error if the examples are
    /// too small, or the task makes no sense.
    Generator(std::span<const Map> examples, const Task& task, const Job& job = {});
    Generator(const Generator&) = delete;
    Generator& operator=(const Generator&) = delete;

    /// Which examples were left out, and why.
    const std::vector<std::string>& notes() const { return notes_; }
    /// The names of the others.
    std::vector<std::string> sources() const;

    /// Different maps that the solver has beaten, best first. There may be fewer than were asked for. Throws Error,
    /// saying why, if there is none.
    std::vector<Suggestion> propose(const Wish& wish, const LevelRater& rater, const Job& job = {}) const;

    /// One map as it is drawn, which nobody has played or chosen.
    Map draw(Random& random, const Job& job = {}) const;

private:
    class Search;
    using Stretches = std::vector<generate::Stretch>;

    void requireEnough() const;
    generate::Leaning leaningFor(const Taste& taste) const;
    /// Goes on from what `stretches` has. Returns false if it finds no way.
    bool sample(Stretches& stretches, const generate::Leaning& leaning, std::vector<float>& wear, Random& random) const;
    void finish(Map& map, const Stretches& stretches, const Job& job) const;

    std::vector<std::string> notes_;
    std::vector<Map> examples_;
    generate::Site site_;
    generate::Style style_;
    std::vector<generate::Chain> chains_;
    std::vector<float> appeal_; // Of each slice, before any taste.
};

/// Throws Error if there are other examples, and none has a tileset in common with the first.
void requireSharedTiles(std::span<const Map> examples);

} // namespace triptych::levels
