#pragma once

#include "core/games/expansion/appraisal.h"

#include <QAbstractButton>
#include <QPointer>

namespace triptych::games {

class GameDocument;

/// One proposed blend: its name, a glimpse of its level and its three scores. It follows the document's edits.
class ProposalCard : public QAbstractButton {
    Q_OBJECT

public:
    explicit ProposalCard(GameDocument& document, QWidget* parent = nullptr);

    /// Null once it has been closed.
    GameDocument* document() const { return document_; }
    /// Leaves out the words, for a narrow pane.
    void setCompact(bool isCompact);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void nextCheckState() override {}

private:
    void refresh();
    void paintScores(QPainter& painter, const QRect& box) const;

    QPointer<GameDocument> document_;
    QImage glimpse_;
    std::optional<Appraisal> appraisal_;
    bool isUnplayable_ = false;
    bool isCompact_ = false;
};

} // namespace triptych::games
