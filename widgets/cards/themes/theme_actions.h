#pragma once

#include "widgets/cards/advice/gallery.h"

class QAction;

namespace triptych::cards {

class SetTable;

/// The commands that write from what the set already has: more cards like one, a cycle, and flavour text.
class ThemeActions : public QObject {
    Q_OBJECT

public:
    ThemeActions(SetDocument& document, std::shared_ptr<ModelShelf> models, SetTable& table, Gallery& gallery,
                 QWidget& pane);

    const QList<QAction*>& actions() const { return actions_; }
    bool isBusy() const { return writer_.isBusy(); }

    /// Puts another line on one side of a card, as one undo step.
    void offerFlavor(std::size_t card, std::size_t side);

Q_SIGNALS:
    void message(const QString& text);

private:
    void editThemes();
    void addKin(bool isCycle);
    void flavorSelected();

    SetDocument* document_;
    std::shared_ptr<ModelShelf> models_;
    SetTable* table_;
    Gallery* gallery_;
    QWidget* pane_;
    QList<QAction*> actions_;
    std::uint64_t rolls_ = 0;
    Worker writer_;
};

} // namespace triptych::cards
