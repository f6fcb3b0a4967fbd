#pragma once

#include "widgets/common/worker.h"
#include "widgets/render/cards/card_painter.h"

#include <QWidget>

namespace triptych::cards {

/// One side of a card, as large as it fits. Image files can be dropped on it.
/// The card is drawn in the background: a wordy card or a large photograph would hold up typing.
class CardView : public QWidget {
    Q_OBJECT

public:
    explicit CardView(QWidget* parent = nullptr);

    /// A proposal is outlined in the accent colour.
    void display(CardStyle style, std::optional<Card> card, std::size_t side, bool isProposal);
    const std::optional<Card>& card() const { return card_; }
    bool showsProposal() const { return isProposal_; }

    QSize sizeHint() const override { return {300, 420}; }
    QSize minimumSizeHint() const override { return {220, 300}; }

Q_SIGNALS:
    void artDropped(const QString& file);
    void artRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    QRectF cardBox() const;
    int pictureWidth() const;
    void redraw();

    CardStyle style_;
    std::optional<Card> card_;
    std::size_t side_ = 0;
    bool isProposal_ = false;
    QImage picture_;
    Worker drawing_;
};

} // namespace triptych::cards
