#pragma once

#include "widgets/render/cards/card_painter.h"

#include <QCache>
#include <QListWidget>

namespace triptych::cards {

/// Drawn cards in rows. Its items hold only a card's check state and spoken text; pictures are drawn as they appear.
class CardGrid : public QListWidget {
    Q_OBJECT

public:
    /// Cards are at least this wide, and share what room is left over.
    explicit CardGrid(int leastWidth, QWidget* parent = nullptr);

    /// `pictures` may give the first cards' pictures, drawn on a worker at pictureWidth().
    void setCards(CardStyle style, std::vector<Card> cards, std::size_t side, const std::vector<QImage>& pictures = {});
    const std::vector<Card>& cards() const { return cards_; }
    int pictureWidth() const;

    /// Marks the cards as out of date, until the next ones come.
    void fade();
    bool isFaded() const { return isFaded_; }

    /// Shown while there are no cards.
    void setHint(const QString& hint);
    const QString& hint() const { return hint_; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Delegate;

    const QImage& picture(int row) const;

    int leastWidth_;
    CardStyle style_;
    std::vector<Card> cards_;
    std::size_t side_ = 0;
    QString hint_;
    bool isFaded_ = false;
    mutable QCache<int, QImage> pictures_{120};
};

} // namespace triptych::cards
