#pragma once

#include "core/cards/draft/draft.h"
#include "widgets/cards/document/model_shelf.h"
#include "widgets/cards/document/set_document.h"

class QMenu;

namespace triptych::cards {

class SetFiles;
class SetTable;

/// The commands that take a set from its plan to the table: health, drafts, printing and Draftmancer.
class GameNight : public QObject {
    Q_OBJECT

public:
    /// Adds its printing and its exports to those of `files`. Dialogs open over `pane`.
    GameNight(SetDocument& document, std::shared_ptr<ModelShelf> models, SetTable& table, SetFiles& files,
              QWidget& pane);

    QMenu* menu() const { return menu_; }

private:
    void startFromPlan();
    void chooseBoosterSize();
    /// Nothing if the designer does not wait for the judge.
    std::optional<DraftPool> judgeSet() const;
    void draft();
    void report();
    void print();
    void exportForDraftmancer(const QString& pictureAddress);

    SetDocument* document_;
    std::shared_ptr<ModelShelf> models_;
    SetTable* table_;
    SetFiles* files_;
    QWidget* pane_;
    QMenu* menu_;
    Boosters::Settings packing_;
};

} // namespace triptych::cards
