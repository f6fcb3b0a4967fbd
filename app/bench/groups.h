#pragma once

#include "app/bench/measure.h"

#include <array>
#include <string_view>

namespace triptych::bench {

void benchStrokes(const Bench& bench);
void benchTyping(const Bench& bench);
void benchSolver(const Bench& bench);
void benchOwnMaps(const Bench& bench);
void benchGenerator(const Bench& bench);
void benchSimulation(const Bench& bench);
void benchCompletion(const Bench& bench);
void benchPrinting(const Bench& bench);
void benchDetection(const Bench& bench);
void benchLearning(const Bench& bench);
void benchExpansion(const Bench& bench);
void benchProposals(const Bench& bench);
void benchCanvas(const Bench& bench);
void benchStart(const Bench& bench);
void benchGrowth(const Bench& bench);

/// The start rows run this program again with this verb, which opens the studio. It prints a line when the first
/// ratings are on screen, and then the peak megabytes with all three panes at work.
inline constexpr const char* kTimedStartVerb = "timed-start";
void startTimed(Device device);

/// Rows that are measured together, under the name by which `--only` picks them.
struct Group {
    std::string_view name;
    void (*measure)(const Bench&) = nullptr;
};

inline constexpr std::array kGroups{
    Group{"stroke", benchStrokes},        Group{"typing", benchTyping},         Group{"solver", benchSolver},
    Group{"simulation", benchSimulation}, Group{"completion", benchCompletion}, Group{"detection", benchDetection},
    Group{"expansion", benchExpansion},   Group{"canvas", benchCanvas},         Group{"start", benchStart},
    Group{"growth", benchGrowth},         Group{"maps", benchOwnMaps},          Group{"print", benchPrinting},
    Group{"generator", benchGenerator},   Group{"learning", benchLearning},     Group{"proposals", benchProposals},
};

} // namespace triptych::bench
