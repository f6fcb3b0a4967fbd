#pragma once

#include "core/cards/checker/checker.h"

namespace triptych::cards {

void checkMagicTypes(const Face& face, Findings& findings);
void checkMagicCost(const Face& face, Findings& findings);
void checkMagicText(const Face& face, Findings& findings);
void checkMagicContradictions(const Face& given, Findings& findings);

/// Whether a card with the face's types can have the subtype. An unknown one is taken as the designer's own.
bool suitsTypes(std::string_view subtype, const Face& face);

/// Whether the rules text uses an X that only the mana cost could define.
bool needsXInCost(const Face& face);
/// Whether an X in the mana cost would do anything.
bool usesX(const Face& face);

} // namespace triptych::cards
