#pragma once

#include "app/cli/verb.h"

namespace triptych::cli {

/// `card complete`.
void addCardCompletionVerbs(VerbGroup& group);
/// `card list`, `check`, `convert` and `render`.
void addCardFileVerbs(VerbGroup& group);
/// `card plan`, `health` and `survey`.
void addCardPlanVerbs(VerbGroup& group);
/// `card boosters` and `draft`.
void addCardDraftVerbs(VerbGroup& group);
/// `card train` and `evaluate`.
void addCardTrainingVerbs(VerbGroup& group);
/// `card train-words`.
void addCardWordVerbs(VerbGroup& group);
/// `card train-judge`.
void addCardJudgeVerbs(VerbGroup& group);
/// `card train-flavor`.
void addCardFlavorTrainingVerb(VerbGroup& group);
/// `card themes`.
void addCardThemeVerb(VerbGroup& group);
/// `card like`, `cycle` and `flavor`.
void addCardVariationVerbs(VerbGroup& group);

inline void addCardVerbs(VerbGroup& group) {
    addCardCompletionVerbs(group);
    addCardVariationVerbs(group);
    addCardThemeVerb(group);
    addCardFileVerbs(group);
    addCardPlanVerbs(group);
    addCardDraftVerbs(group);
}

} // namespace triptych::cli
