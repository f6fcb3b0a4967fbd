#pragma once

#include <QWidget>

namespace triptych::cards {

/// A few labelled amounts: upright where the labels are short, and in rows where they are words.
class BarChart : public QWidget {
public:
    struct Bar {
        QString label;
        double amount = 0;
        /// The amount as it is printed.
        QString caption;
        /// The accent, if not given.
        QColor color;
        bool isMarked = false;
    };

    explicit BarChart(Qt::Orientation orientation, QWidget* parent = nullptr);

    void setBars(std::vector<Bar> bars);
    const std::vector<Bar>& bars() const { return bars_; }
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::Orientation orientation_;
    std::vector<Bar> bars_;
};

} // namespace triptych::cards
