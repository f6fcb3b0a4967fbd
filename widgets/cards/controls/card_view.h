#pragma once

#include "widgets/common/worker.h"
#include "widgets/render/cards/card_painter.h"

#include <QWidget>

namespace triptych::cards {

/// One side of a card, as large as it fits. Image files can be dropped on it, and its art dragged and zoomed.
/// The card is drawn in the background: a wordy card or a large photograph would hold up typing.
class CardView : public QWidget {
    Q_OBJECT

public:
    explicit CardView(QWidget* parent = nullptr);

    /// `place` is the card's in its set. A proposal is outlined in the accent colour.
    void display(CardStyle style, std::optional<Card> card, std::size_t place, std::size_t side, bool isProposal);
    const std::optional<Card>& card() const { return card_; }
    bool isBusy() const { return drawing_.isBusy(); }
    bool showsProposal() const { return isProposal_; }

    QSize sizeHint() const override { return {300, 420}; }
    QSize minimumSizeHint() const override { return {220, 300}; }

Q_SIGNALS:
    void artDropped(const QString& file);
    void artRequested();
    /// The steps of one gesture have the same `run`.
    void artMoved(std::size_t face, const ArtView& view, const QString& run);
    void misfitsFound(const Findings& misfits);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Drag {
        ArtWindow window;
        QPointF start;
    };

    /// In tenths of a millimetre.
    QPointF onCard(QPointF point) const;
    /// Null unless there is a picture there.
    const ArtWindow* artAt(QPointF point) const;
    QRectF cardBox() const;
    int pictureWidth() const;
    void redraw();

    CardStyle style_;
    std::optional<Card> card_;
    std::size_t place_ = 0;
    std::size_t side_ = 0;
    bool isProposal_ = false;
    QImage picture_;
    SideGeometry geometry_;
    bool hasMisfits_ = false;
    std::optional<Drag> drag_;
    int drags_ = 0;
    Worker drawing_;
};

} // namespace triptych::cards
