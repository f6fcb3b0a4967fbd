#pragma once

#include "core/games/graph/game_file.h"

#include <span>

/// The user's changes to a game. Each returns a new game. In a blend they go into the recipe, so that they survive
/// when weights move or the search runs again.
namespace triptych::games {

Game withRuleAdded(const Game& game, NodeId node, const Rule& rule);
Game withRuleReplaced(const Game& game, NodeId node, int index, const Rule& rule);
Game withRuleRemoved(const Game& game, NodeId node, int index);
/// Drops one rule of each pair that contradict each other. One that the user wrote into a blend has the better claim.
Game withConflictsResolved(Game game);
Game withName(const Game& game, const std::string& name);
Game withNodeRenamed(const Game& game, NodeId node, const std::string& name);
/// See withStandInArt() for a graph. A blend's sources are redrawn too.
Game withStandInArt(const Game& game);
/// Attaches the sprites that a game, or a blend's sources, were learned from. Throws Error if none is among these.
Game withSprites(const Game& game, std::span<const Sprite> sprites, const std::filesystem::path& folderOrSheet);

/// `onto`, with all that the user changed in `from` to make `edited`. All three are steps or edits of one blend.
Blend withEditsCarried(const Blend& from, const Blend& edited, const Blend& onto);

/// These need a recipe.
Game withTermWeight(const Game& game, NodeId node, int term, float weight);
/// `term` may be one past the last, which adds a source.
Game withTermSource(const Game& game, NodeId node, int term, int sourceGame, NodeId sourceNode);
Game withPin(const Game& game, NodeId node, bool pinned);
/// Moves every unpinned node that mixes this source with others to give it `share` of its weight.
Game withSourceShare(const Game& game, int sourceGame, float share);
/// The mean share that a source has in the nodes that mix it with others.
float shareOf(const Blend& blend, int sourceGame);

} // namespace triptych::games
