#pragma once

#include "core/cards/game_rules.h"

#include <memory>

namespace triptych::cards {

class Judge;
struct JudgeTables;

/// Throws Error, naming the file and the field.
Schema parseSchema(std::string source, const std::filesystem::path& file);

/// What a schema file calls the kind.
std::string nameOf(FieldKind kind);

/// The game of cards that state none.
inline const std::string kDefaultGame = "magic";

/// The ids of the games that ship with Triptych, the default first.
std::vector<std::string> builtInGames();
/// A built-in game's id, or the path of a schema file.
Schema loadSchema(const std::string& nameOrFile);

/// The rules that a schema can name, each by the id of the built-in game that has them.
const std::map<std::string, const GameRules*>& namedRules();

/// Whether a judge can be trained for the game.
bool hasJudge(const Schema& schema);
/// Throws Error if the game has none, or the tables are not of its judge.
std::shared_ptr<const Judge> makeJudge(const Schema& schema, JudgeTables tables);

} // namespace triptych::cards
