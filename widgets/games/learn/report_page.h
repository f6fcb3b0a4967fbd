#pragma once

#include "core/games/learning/replay.h"

#include <QTabWidget>

class QLabel;

namespace triptych::games {

class ReplayView;

/// The last step of learning: what was learned, and how far to trust it.
class ReportPage : public QTabWidget {
    Q_OBJECT

public:
    struct Findings {
        std::shared_ptr<const Footage> footage;
        LearnedGame learned;
        GameLevel sampled;
        std::shared_ptr<const Replay> replay;
    };

    explicit ReportPage(QWidget* parent = nullptr);

    void setFindings(const Findings& findings);

private:
    QLabel* report_;
    QLabel* filmed_;
    QLabel* sampled_;
    ReplayView* replay_;
};

} // namespace triptych::games
