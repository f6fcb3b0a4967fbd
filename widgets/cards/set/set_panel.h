#pragma once

#include "widgets/cards/document/set_document.h"

#include <QTabWidget>

class QLabel;
class QLineEdit;
class QToolBar;

namespace triptych::cards {

class SetTable;

/// The whole set, on three tabs: its cards, its charts and its details.
class SetPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit SetPanel(SetDocument& document, QWidget* parent = nullptr);

    SetTable& table() { return *table_; }

    /// Buttons beside the search box, and the one wide button under the table.
    void addButtons(const QList<QAction*>& tools, QAction* main);
    void focusSearch();

private:
    void showCount();

    const SetDocument* document_;
    QLineEdit* search_;
    QToolBar* tools_;
    SetTable* table_;
    QLabel* count_;
};

} // namespace triptych::cards
