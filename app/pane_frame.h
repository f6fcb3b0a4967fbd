#pragma once

#include "app/panes.h"

#include <QWidget>

class QScrollArea;

namespace triptych {

/// One pane's place in the window: its first-run hint, its remembered layout, and scroll bars when room is short.
class PaneFrame : public QWidget {
    Q_OBJECT

public:
    explicit PaneFrame(PaneEntry entry, QWidget* parent = nullptr);

    const PaneEntry& entry() const { return entry_; }
    /// Makes the pane if it has not been shown yet.
    Pane& pane();
    /// Null until then.
    Pane* madePane() const { return pane_; }

    void setHintShown(bool isShown);
    void saveLayout() const;
    /// Stays above the pane until it is dismissed.
    void showNotice(const QString& text);
    /// The key of one of this pane's settings.
    QString setting(const char* name) const;

Q_SIGNALS:
    void paneMade(triptych::Pane& pane);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showHint();

    PaneEntry entry_;
    QWidget* hint_;
    QWidget* notice_;
    QScrollArea* scroller_;
    Pane* pane_ = nullptr;
    bool isCompact_ = false;
};

} // namespace triptych
