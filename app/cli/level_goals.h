#pragma once

#include "app/cli/level_verbs.h"
#include "core/levels/suggest/suggestions.h"

/// What `level suggest` and `level generate` have in common.
namespace triptych::cli {

/// "X0:X1", both included, as an area of no height. Throws CLI::ValidationError.
levels::Area parseRange(std::string_view text, const std::string& option);

/// A goal, once the level that it is for is known.
using GoalMaker = std::function<levels::Goal(const levels::Map& map, const levels::Scores& present)>;
/// Throws CLI::ValidationError.
GoalMaker parseGoal(const std::string& text);

struct ProposalOptions {
    std::string goal;
    std::vector<levels::Area> locks;
    int count = 1;
    std::filesystem::path folder;
    std::filesystem::path model;
    std::filesystem::path taste;

    /// Adds all but --goal.
    void addOptions(CLI::App& verb);
    /// With those that the map has locked.
    std::set<int> lockedColumnsOf(const levels::Map& map) const;
};

} // namespace triptych::cli
