#pragma once

#include "core/cards/editing.h"
#include "widgets/cards/document/model_shelf.h"
#include "widgets/cards/document/set_document.h"
#include "widgets/common/pane.h"
#include "widgets/common/worker.h"

class QLabel;
class QSplitter;
class QTabBar;

namespace triptych::cards {

class CardForm;
class CardView;
class Gallery;
class Insights;
class SetActions;
class SetFiles;
class SetPanel;
class ThemeActions;

/// The set on the left, one card in the middle, and the model's completions of it on the right.
class CardsPane : public Pane {
    Q_OBJECT

public:
    CardsPane(ModelShelf::Loader loadModel, ModelShelf::Teacher trainModel, ModelShelf::FlavorLoader loadFlavor,
              QWidget* parent = nullptr);
    ~CardsPane() override;

    SetDocument& document() override { return document_; }
    void newDocument() override;
    bool canOpen(const std::filesystem::path& file) const override;
    void open(const std::filesystem::path& file) override;
    QString openFilter() const override;
    QString saveFilter() const override;
    QList<QAction*> fileActions() override;
    QList<QAction*> editActions() override;
    void setCompact(bool isCompact) override;
    QList<QMenu*> menus() override { return menus_; }

    /// Whether a model is still at work on the card, or a search on the set.
    bool isBusy() const;

private:
    void layOut();
    void arrangeParts();
    QMenu* createCardMenu();
    QMenu* createCompleteMenu();
    void followSelection();
    void followSide();
    void showCard();
    std::size_t side() const;
    void acceptCompletion();
    void rerollEntry(const Entry& entry);
    void completeAll();

    SetDocument document_;
    std::shared_ptr<ModelShelf> models_;
    CardForm* form_;
    Gallery* gallery_;
    SetPanel* panel_;
    QTabBar* sides_;
    QLabel* caption_;
    CardView* view_;
    Insights* insights_;
    SetFiles* files_;
    SetActions* actions_;
    ThemeActions* themes_;
    QSplitter* formAndCard_ = nullptr;
    QSplitter* all_ = nullptr;
    /// The widths to go back to, while the set has most of the pane.
    QList<int> usualWidths_;
    bool isCompact_ = false;
    QList<QAction*> finding_;
    QList<QMenu*> menus_;
    std::vector<std::size_t> selected_;
    Worker roller_;
};

} // namespace triptych::cards
