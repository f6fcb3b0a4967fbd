#pragma once

#include "core/levels/suggest/suggestions.h"
#include "widgets/render/levels/map_painter.h"

#include <QAbstractButton>

namespace triptych::levels {

/// A suggestion as a thumbnail, with what it does and how the scores would change.
class SuggestionCard : public QAbstractButton {
    Q_OBJECT

public:
    SuggestionCard(Suggestion suggestion, const Scores& before, MapPainter& painter, QWidget* parent = nullptr);

    const Suggestion& suggestion() const { return suggestion_; }
    /// The part of the map that its thumbnail shows.
    Area pictured() const;

Q_SIGNALS:
    /// The mouse or the keyboard has come to it, or left.
    void attended(bool isAttended);
    void rejected();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QSize pictureSize() const;
    int rows() const;
    /// In device pixels.
    double cellWidth() const;
    void drawThumbnail();

    Suggestion suggestion_;
    std::vector<Cell> sights_; ///< The changes that are worth showing.
    Scores before_;
    MapPainter* painter_;
    QPixmap thumbnail_;
};

} // namespace triptych::levels
