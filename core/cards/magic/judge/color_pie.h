#pragma once

#include "core/cards/completion/judge.h"

namespace triptych::cards {

/// Learns which colour an effect belongs to from the one-coloured cards of `training`. The limit of what counts as
/// off colour is set so that `alarmShare` of `unseen` pass it.
void learnColorPie(std::span<const Face> training, std::span<const Face> unseen, double alarmShare,
                   JudgeTables& tables);

/// Refers to the tables.
class ColorPie {
public:
    explicit ColorPie(const JudgeTables& tables);

    std::vector<OffColor> findOffColor(const Face& face) const;

private:
    const JudgeTables* tables_;
    double limit_;
};

} // namespace triptych::cards
