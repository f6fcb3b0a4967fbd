#pragma once

#include "widgets/levels/state/analyst.h"

#include <QWidget>

class QLabel;

namespace triptych::levels {

class Gauge;

/// What the models make of the level: three gauges, whether it can be beaten, how often, and any warnings.
class FeedbackPanel : public QWidget {
    Q_OBJECT

public:
    explicit FeedbackPanel(Analyst& analyst, QWidget* parent = nullptr);

    Gauge& gauge(Aspect aspect) const { return *gauges_[aspect]; }
    /// Warnings that do not come from the analysis, such as the reader's.
    void setNotes(std::vector<std::string> notes);
    void setModelName(const QString& name);
    /// Keeps to the gauges and the two verdicts.
    void setCompact(bool isCompact);

Q_SIGNALS:
    void rolesWanted();
    void gameWanted();

private:
    QWidget* createRemedies();
    void showAnalysis();
    void showWaiting();
    void showVerdict(const QString& text, const char* tone);
    void showWarnings();

    Analyst* analyst_;
    PerAspect<Gauge*> gauges_;
    QLabel* solverHeading_;
    QLabel* heading_;
    QLabel* verdict_;
    QLabel* clearRate_;
    QLabel* fates_;
    QLabel* warnings_;
    QWidget* remedies_ = nullptr;
    QList<QWidget*> details_;
    std::vector<std::string> notes_;
    QTimer patience_; // Answers mostly come within a frame, and blanking the panel for so long would only flicker.
};

} // namespace triptych::levels
