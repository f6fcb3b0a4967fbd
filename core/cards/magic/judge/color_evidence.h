#pragma once

#include "core/cards/completion/judge.h"

namespace triptych::cards {

/// Learns a logistic regression for each colour, from the phrases, types and size of cards that have a cost.
void learnColorEvidence(std::span<const Face> faces, JudgeTables& tables);

/// The log-odds that the face's cost has each colour, by its letter. Empty if the tables lack them.
std::map<char, double> colorEvidenceOf(const JudgeTables& tables, const Face& face);

} // namespace triptych::cards
