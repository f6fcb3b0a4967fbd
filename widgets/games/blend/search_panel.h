#pragma once

#include "core/games/explain/session.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace triptych::games {

/// A search's curve, live while it runs, and afterwards a slider that steps through it.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(QWidget* parent = nullptr);

    void showRunning(std::span<const SearchStep> path);
    /// `search` may be null.
    void showRecord(const SearchRecord* search, int step);

Q_SIGNALS:
    void stepChosen(int step);

private:
    class Curve;
    Curve* curve_;
    QSlider* slider_;
    QLabel* move_;
    QLabel* summary_;
};

} // namespace triptych::games
