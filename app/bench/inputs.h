#pragma once

#include "app/bench/measure.h"
#include "core/cards/card_set.h"
#include "core/games/graph/game_graph.h"
#include "core/levels/level.h"

namespace triptych::bench {

inline constexpr int kUsualColumns = 200;
inline constexpr int kCrowdNodes = 300;
inline constexpr int kCrowdEdges = 20'000;
/// About as many as Magic has.
inline constexpr int kManyCards = 28'000;

/// Those that the user named, or else 15 of the usual length, shuffled together from pieces of the example.
std::vector<levels::Level> sampleLevels(const Bench& bench);
/// The first of those, repeated or cut to this width.
levels::Level levelOfWidth(const Bench& bench, int columns);

/// The user's cards or the example's, repeated or cut to this number.
cards::CardSet setOfSize(const Bench& bench, int count);

std::filesystem::path videoOf(const Bench& bench);
std::filesystem::path spritesOf(const Bench& bench);

/// Copies of a bundled game's nodes, joined at random by D edges until the graph has this size.
games::GameGraph crowdedGraph(int nodes, int edges, std::uint64_t seed);

} // namespace triptych::bench
