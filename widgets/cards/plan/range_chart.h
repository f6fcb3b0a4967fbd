#pragma once

#include "core/cards/plan/health.h"

#include <QWidget>

namespace triptych::cards {

/// A row for each figure: a mark for the set's, on a band that spans those of real sets.
class RangeChart : public QWidget {
public:
    explicit RangeChart(QWidget* parent = nullptr) : QWidget(parent) {}

    void setRows(std::vector<Health::Comparison> rows);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    std::vector<Health::Comparison> rows_;
};

} // namespace triptych::cards
