#pragma once

#include "core/cards/completion/evaluation.h"
#include "core/cards/completion/judge.h"
#include "core/cards/language/corpus.h"

namespace triptych::cards {

/// The cards of one set, and how often each won in its drafts.
struct DraftedSet {
    std::string code;
    std::vector<Face> faces;
    std::vector<double> winRates;
};

struct JudgeSources {
    /// Split as it was for the model.
    Corpus corpus;
    /// In order of release, and at least kFewestSets.
    std::vector<DraftedSet> sets;
    std::set<std::string> dictionary;

    static constexpr std::size_t kFewestSets = 7;
};

struct JudgeScores {
    /// Spearman's correlation with the win rates of a set that came after all those trained on.
    struct OfSet {
        std::string code;
        double judge = 0;
        double ridge = 0;
        double rarity = 0;
    };
    std::vector<OfSet> sets;
    Share withinInterval;

    /// Of unseen real cards.
    Share problems, calledStrong, calledWeak, calledOffColor, anyAlarm;
    /// Of those made three mana cheaper, four dearer, or given a colour that does not get one of their effects.
    Share cheaperCaught, dearerCaught, movedCaught;
    /// The baseline: the same, by the mean mana value of cards with that type, size and length of text.
    Share cheaperCaughtBySize, dearerCaughtBySize;
    /// The kind of card, told from its name alone, and by always saying the commonest.
    Share kindFromName, commonestKind;
};

struct TrainedJudge {
    std::shared_ptr<const Judge> judge;
    JudgeScores scores;
};

/// The limits and the interval are set on the validation cards and on the three sets before the last three. The scores
/// are of those, or with `scoresTest` of the test cards and the last three sets. The judge then learns from all sets.
TrainedJudge trainMagicJudge(const CardModel& model, const JudgeSources& sources, bool scoresTest, const Job& job);

} // namespace triptych::cards
