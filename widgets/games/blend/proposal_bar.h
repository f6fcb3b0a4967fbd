#pragma once

#include "core/games/level_model/sampling.h"

#include <QPointer>
#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QToolButton;

namespace triptych::games {

class GameDocument;

/// The gallery of blends that the last search proposed, each as a glimpse of a level, with a button to keep one.
class ProposalBar : public QWidget {
    Q_OBJECT

public:
    explicit ProposalBar(QWidget* parent = nullptr);

    void clear();
    void add(GameDocument& document, const Trial& trial);
    void setCurrent(const GameDocument& document);
    /// Leaves out the words, for a narrow pane.
    void setCompact(bool isCompact);
    int count() const { return static_cast<int>(entries_.size()); }

Q_SIGNALS:
    void chosen(triptych::games::GameDocument* document);
    void keepRequested();
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Entry {
        QPointer<GameDocument> document;
        QToolButton* button = nullptr;
    };
    std::vector<Entry> entries_;
    QHBoxLayout* gallery_;
    QLabel* note_;
    QPushButton* keep_;
};

} // namespace triptych::games
