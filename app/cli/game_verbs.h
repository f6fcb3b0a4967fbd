#pragma once

namespace triptych::cli {

class VerbGroup;

/// `detect`, `learn`, `predict` and `film`: the verbs that work on video.
void addGameVideoVerbs(VerbGroup& group);
/// `expand`, `check`, `export` and `evaluate`: the verbs that work on graphs.
void addGameGraphVerbs(VerbGroup& group);
void addGameReportVerb(VerbGroup& group);

} // namespace triptych::cli
