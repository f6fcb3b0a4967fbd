#pragma once

#include "core/cards/completion/judge.h"

#include <QWidget>

namespace triptych::cards {

/// A scale from 0 to 5, with a dot for a card's strength and a band for its interval.
class StrengthGauge : public QWidget {
    Q_OBJECT

public:
    explicit StrengthGauge(QWidget* parent = nullptr);

    void setStrength(std::optional<Strength> strength);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Strength> strength_;
};

} // namespace triptych::cards
