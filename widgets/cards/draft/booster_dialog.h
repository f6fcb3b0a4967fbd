#pragma once

#include "core/cards/draft/boosters.h"

#include <QDialog>

namespace triptych::cards {

/// Opens one sample booster after another.
class BoosterDialog : public QDialog {
    Q_OBJECT

public:
    /// The set must outlive it.
    BoosterDialog(const CardSet& set, Boosters boosters, std::uint64_t seed, QWidget* parent = nullptr);

private:
    Boosters boosters_;
    Random random_;
};

} // namespace triptych::cards
