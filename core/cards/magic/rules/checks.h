#pragma once

#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/rules/magic_rules.h"

namespace triptych::cards {

void checkText(const Face& face, Findings& findings);
/// Looks for a cost, a mechanic or a counter that the text refers to and the card lacks.
void checkReferences(const Face& face, Findings& findings);

/// The kind of counter in "Remove a charge counter from ~" on a card that never gets one, or "".
std::string findIdleCounter(const Lines& lines);

/// Whether a card with the face's types can have the subtype. An unknown one is taken as the designer's own.
bool suitsTypes(std::string_view subtype, const Face& face);

/// Whether the rules text uses an X that only the mana cost could define.
bool needsXInCost(const Face& face);
/// Whether an X in the mana cost would do anything.
bool usesX(const Face& face);

} // namespace triptych::cards
