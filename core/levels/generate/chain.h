#pragma once

#include "core/common/random.h"
#include "core/levels/generate/style.h"

namespace triptych::levels::generate {

/// A slice, set so many rows lower than in its example.
struct Step {
    int slice = 0;
    int shift = 0;

    bool operator==(const Step&) const = default;
    bool follows(Step previous) const { return slice == previous.slice + 1 && shift == previous.shift; }
};

/// What is wanted of a level beyond that it joins up.
struct Leaning {
    std::vector<float> appeal;   ///< For each slice: the log of how much likelier it is to be taken.
    std::vector<float> danger;   ///< For each slice, about zero for an ordinary one.
    std::vector<float> pressure; ///< For each place along the level: how much danger is wanted there.
};

/// Draws slices for an area of the map, which join up with one another and with what lies round it.
///
/// It is a semi-Markov chain: it follows an example for a while, and then takes a seam. A table of the cheapest way
/// from each slice to the far border keeps it out of dead ends.
class Chain {
public:
    /// `area` lies along the style's axis. `replaced` has the numbers of the slices that are there now, as its columns.
    Chain(const Style& style, Area area, Area replaced, const Job& job);

    Area area() const { return area_; }
    bool isPossible() const;
    /// Goes on from `steps` to the end of the area. `wear` counts how often each slice has been used, which puts it
    /// off. Returns too few if it finds no way.
    std::vector<Step> sample(std::vector<Step> steps, const Leaning& leaning, std::vector<float>& wear,
                             Random& random) const;

private:
    struct Link {
        int to = 0;
        float cost = 0;
    };
    struct State {
        Step step;
        int next = -1;
        std::vector<Link> links;
        float entry = 0; ///< The cost of being the area's first.
        float toll = 0;  ///< Of going on to the next where there is no other way, which leads to copies.
    };
    struct Option {
        int length = 0; ///< How far the present example is followed.
        int to = -1;    ///< Where it goes on; nowhere at the end of the area.
    };

    void addStates();
    int stateOf(Step step) const;
    bool isWholeBreadth() const { return area_.height == style_->breadth(); }
    float costAt(int position, Step step) const;
    float entryCost(Step step) const;
    float exitCost(Step step) const;
    float toGo(int position, int state) const;
    float lengthCost(int length) const;
    float distaste(int position, int slice, const Leaning& leaning, const std::vector<float>& wear) const;
    float outlook(int position, int state, const Leaning& leaning, const std::vector<float>& wear) const;
    void tireOf(int example, int length, std::vector<float>& wear) const;
    std::optional<Option> choose(int position, int state, const Leaning& leaning, const std::vector<float>& wear,
                                 Random& random) const;

    const Style* style_;
    Area area_;
    Area replaced_;
    int usualLength_ = 0;
    std::vector<State> states_;
    Grid<int> numbers_; // Of the states, by shift and slice.
    Grid<float> toGo_;  // By state, and by how many slices come after it.
};

} // namespace triptych::levels::generate
