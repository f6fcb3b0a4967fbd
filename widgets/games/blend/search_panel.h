#pragma once

#include "core/games/expansion/search.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace triptych::games {

/// A search's curve, live while it runs, and afterwards a slider that steps through it.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(QWidget* parent = nullptr);

    void showPath(std::span<const SearchStep> path, int step, bool isRunning);

Q_SIGNALS:
    void stepChosen(int step);

private:
    class Curve;
    Curve* curve_;
    QSlider* slider_;
    QLabel* move_;
};

} // namespace triptych::games
