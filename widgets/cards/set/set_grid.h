#pragma once

#include "widgets/cards/document/set_document.h"
#include "widgets/common/worker.h"

#include <QAbstractScrollArea>
#include <QCache>

namespace triptych::cards {

class SetTable;

/// The rows of a table as drawn cards, with the table's selection. Only the cards in view are drawn, on a worker.
class SetGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    SetGrid(const SetDocument& document, SetTable& table, QWidget* parent = nullptr);

    QRect boxOf(int row) const;
    bool isDrawing() const { return drawing_.isBusy(); }

Q_SIGNALS:
    void activated();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Picture {
        /// Null once the set's style has changed.
        FrozenCard card;
        QImage image;
    };

    int across() const;
    QSize cell() const;
    std::ranges::iota_view<int, int> rowsInView() const;
    void layOut();
    void showCurrent();
    void choose(int row, Qt::KeyboardModifiers modifiers);
    void drawNext();

    const SetDocument* document_;
    SetTable* table_;
    int anchor_ = 0;
    /// By place in the set. An outdated picture stands in until the new one is drawn.
    QCache<std::size_t, Picture> pictures_{200};
    Worker drawing_;
};

} // namespace triptych::cards
