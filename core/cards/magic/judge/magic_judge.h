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
    std::vector<Reason> explain(const CardModel& model, const Face& face) const override;
    bool hasCoinedWord(const std::string& name) const override;

    Verdict verdictOf(const Face& face, const Appraisal& card) const;

private:
    /// Strength, before it is held to its range.
    double scoreOf(const Face& face, const Appraisal& card) const;

    JudgeTables tables_;
    ColorPie pie_;
    /// The discounts, less their doubt, below which a card is weak, and above which it is strong.
    std::span<const float> fairRange_;
    /// How far real scores fall below and above the predicted one.
    std::span<const float> errorRange_;
};

} // namespace triptych::cards
