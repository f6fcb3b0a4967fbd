#pragma once

#include "core/cards/language/corpus_facts.h"

#include <string>

namespace triptych::cards {

/// Why a Magic player would frown at this generated rules text, or "" if nothing stands out. These are the model's
/// habits: designers do such things on purpose, so the checker does not report them.
std::string findNonsense(const Face& face);

/// Whether the name claims a creature type that the card has nothing to do with, as "Youthful Sliver" on a Human.
bool isMisnamed(const Face& face, const CorpusFacts& facts);

} // namespace triptych::cards
