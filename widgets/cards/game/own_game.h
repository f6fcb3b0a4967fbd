#pragma once

#include "widgets/cards/document/model_shelf.h"
#include "widgets/cards/document/set_document.h"

class QMenu;
class QWidget;

namespace triptych::cards {

/// The commands that make a designer's own game, change its fields and train its model.
class OwnGame : public QObject {
    Q_OBJECT

public:
    OwnGame(SetDocument& document, std::shared_ptr<ModelShelf> models, QWidget& pane);

    QMenu* menu() const { return menu_; }

Q_SIGNALS:
    void trained();
    void message(const QString& text);

private:
    void create();
    void editFields();
    void train();
    /// Writes the game's file. If that is gone, as for a set from elsewhere, this asks for another.
    bool store();

    SetDocument* document_;
    std::shared_ptr<ModelShelf> models_;
    QWidget* pane_;
    QMenu* menu_;
};

} // namespace triptych::cards
