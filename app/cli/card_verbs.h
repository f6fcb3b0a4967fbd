#pragma once

#include "app/cli/verb.h"

namespace triptych::cli {

/// `card complete`.
void addCardCompletionVerbs(VerbGroup& group);
/// `card list`, `check`, `convert` and `render`.
void addCardFileVerbs(VerbGroup& group);
/// `card train` and `evaluate`.
void addCardTrainingVerbs(VerbGroup& group);
/// `card train-judge`.
void addCardJudgeVerbs(VerbGroup& group);

inline void addCardVerbs(VerbGroup& group) {
    addCardCompletionVerbs(group);
    addCardFileVerbs(group);
}

} // namespace triptych::cli
