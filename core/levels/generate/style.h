#pragma once

#include "core/common/job.h"
#include "core/levels/generate/axis.h"
#include "core/levels/generate/examples.h"
#include "core/levels/generate/plane.h"
#include "core/levels/suggest/taste.h"

namespace triptych::levels::generate {

/// The number of a combination of symbols, one on each plane. Zero is an empty cell.
using Stack = std::uint32_t;

/// By how many rows a slice may be set higher or lower than in its example.
inline constexpr int kMostShift = 6;

/// One column of an example, through all its layers. Rows are those of the map that is being written.
struct Slice {
    static constexpr int kMargin = (2 * kMostShift) + 4;

    int example = 0;
    int place = 0;
    std::vector<Stack> stacks; ///< With `kMargin` more at each end.
    std::vector<int> props;    ///< Those of its example that stand in it.
    Mix mix;
    std::optional<int> passage; ///< The row by which the hero gets through.
    std::vector<int> crossings; ///< The rows in which it passes between this and the slice before.
    std::optional<int> ground;  ///< The row of its lowest ground.
    bool isUsable = false;
    bool opens = false;  ///< It is the first of its example.
    bool closes = false; ///< It is the last.
    bool isJoint = true; ///< It can be parted from the one before it.
    int leastShift = 0;
    int mostShift = 0;

    Stack at(int row) const { return stacks[row + kMargin]; }
};

/// What has been learned of some examples: their slices, and which of those could follow which.
class Style {
public:
    /// A seam that costs this much breaks something.
    static constexpr float kBroken = Plane::kNever;

    struct Seam {
        int to = 0;
        int shift = 0;
        float cost = 0; ///< A surprise, in nats.
    };

    /// The first example is the map that is being written. It gives the borders to join up with, and teaches nothing.
    Style(std::vector<Example> examples, const Map& canvas, Axis axis, const Job& job);

    Axis axis() const { return axis_; }
    int breadth() const { return breadth_; }
    const std::vector<Example>& examples() const { return examples_; }
    /// What takes an example's rows to those of the map.
    int dropOf(int example) const { return breadth_ - axis_.turned(examples_[example].roles.area()).height; }

    /// Those of the map come first, so that a slice of it is numbered by its place.
    const std::vector<Slice>& slices() const { return slices_; }
    int sliceAt(int example, int place) const { return firstSlices_[example] + place; }
    /// The best places to go on from a slice, other than the next of its example.
    const std::vector<Seam>& seamsFrom(int slice) const { return seams_[slice]; }
    /// The cost of setting one slice after another, `shift` rows lower, as far as the rows from `top` to `bottom` go.
    float seamCost(int from, int to, int shift, int top, int bottom, float enough = 10 * kBroken) const;
    /// The cost of setting one stack on another.
    float stackingCost(Stack upper, Stack lower) const;

    /// One for each layer of the map, and a last one for slabs.
    const std::vector<Plane>& planes() const { return planes_; }
    Symbol symbolOf(Stack stack, std::size_t plane) const { return stacks_[stack][plane]; }
    /// Stacks that differ only in scenery have the same core.
    Stack coreOf(Stack stack) const { return cores_[stack]; }

private:
    struct Friction {
        float firm = 0;
        float loose = 0;
    };

    // style.cpp
    void learnPlanes(const std::vector<std::vector<Grid<Symbol>>>& symbols);
    Stack intern(const std::vector<Symbol>& symbols);
    void addSlices(int example, const std::vector<Grid<Symbol>>& symbols);
    Stack continuation(Stack edge);
    void limitShifts();
    bool canShift(const Slice& slice, int shift) const;
    void thinOut();

    // seams.cpp
    Friction frictionOf(Stack first, Stack second, float (Plane::*surprise)(Symbol, Symbol) const) const;
    const Friction& frictionAlong(Stack first, Stack second) const;
    float routeCost(int from, int to, int shift) const;
    void learnSeams(const Job& job);

    Axis axis_;
    int breadth_;
    std::vector<Example> examples_;
    std::vector<Plane> planes_;
    std::vector<std::vector<Symbol>> stacks_;
    std::map<std::vector<Symbol>, Stack> stackNumbers_;
    std::vector<Stack> cores_;
    std::vector<Slice> slices_;
    std::vector<int> firstSlices_;
    std::vector<std::vector<Seam>> seams_;
    mutable std::unordered_map<std::uint64_t, Friction> frictions_; // So a style is for one thread.
};

} // namespace triptych::levels::generate
