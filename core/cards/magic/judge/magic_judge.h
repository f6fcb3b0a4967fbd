#pragma once

#include "core/cards/magic/judge/appraisal.h"
#include "core/cards/magic/judge/color_pie.h"

namespace triptych::cards {

class MagicJudge final : public Judge {
public:
    /// Throws Error if a table is missing.
    explicit MagicJudge(JudgeTables tables);
    MagicJudge(const MagicJudge&) = delete;
    MagicJudge& operator=(const MagicJudge&) = delete;

    const JudgeTables& tables() const override { return tables_; }
    std::vector<Verdict> judge(const CardModel& model, std::span<const Face> faces) const override;
    std::vector<Verdict> vet(const CardModel& model, std::span<const Face> faces) const override;
    std::vector<Reason> explain(const CardModel& model, const Face& face) const override;
    std::map<char, double> evidenceOfColors(const Face& face) const override;
    bool hasCoinedWord(const std::string& name) const override;

    /// Without strength.
    Verdict verdictOf(const Face& face, const Appraisal& card) const;

private:
    /// By how much mana a land does more than lands may, or 0.
    double excessOf(const Appraisal& card) const;
    /// Before it is held to its range.
    double strengthOf(const Appraisal& card) const;

    JudgeTables tables_;
    Appraiser appraiser_;
    ColorPie pie_;
    /// The discounts, less their doubt, below which a card is weak, and above which it is strong.
    std::span<const float> fairRange_;
    /// How far real scores fall below and above the predicted one.
    std::span<const float> errorRange_;
};

} // namespace triptych::cards
