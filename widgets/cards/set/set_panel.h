#pragma once

#include "widgets/cards/document/model_shelf.h"
#include "widgets/cards/document/set_document.h"

#include <QTabWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QStackedWidget;
class QToolBar;

namespace triptych::cards {

class FilterButton;
class SetGrid;
class SetTable;

/// The whole set, on three tabs: its cards, its charts and its details.
class SetPanel : public QTabWidget {
    Q_OBJECT

public:
    SetPanel(SetDocument& document, std::shared_ptr<ModelShelf> models, QWidget* parent = nullptr);

    SetTable& table() { return *table_; }

    /// Buttons beside the search box, and the one wide button under the table.
    void addButtons(const QList<QAction*>& tools, QAction* main);
    void focusSearch();
    void replaceText();
    /// One for each way to show the cards: a list, a table of all columns, and a grid.
    const QList<QAction*>& viewActions() const { return views_; }
    bool wantsRoom() const;

Q_SIGNALS:
    /// wantsRoom() may have changed.
    void viewChanged();
    void cardActivated();

private:
    void createViews();
    void offerFacets();
    void showCount();

    SetDocument* document_;
    std::shared_ptr<ModelShelf> models_;
    QLineEdit* search_;
    FilterButton* filter_;
    QLabel* filtered_;
    QToolBar* tools_;
    SetTable* table_;
    SetGrid* grid_;
    QStackedWidget* pages_;
    QLabel* count_;
    QBoxLayout* foot_ = nullptr;
    QList<QAction*> views_;
};

} // namespace triptych::cards
