#pragma once

#include "core/cards/game_rules.h"
#include "core/cards/language/corpus_facts.h"

#include <string>
#include <vector>

namespace triptych::cards {

/// What would keep a finished card from working. Absent fields count as none.
Findings findProblems(const Schema& schema, const Face& face);

/// What is legal but unusual: a keyword or creature type that is rare in the card's colours, or a real card's text.
Findings findAdvice(const Schema& schema, const Face& face, const CorpusFacts& facts);

/// Given fields of an unfinished card that no completion could reconcile. Each message names the fields.
Findings findContradictions(const Schema& schema, const Face& given);

} // namespace triptych::cards
