#pragma once

#include "core/cards/completion/completer.h"
#include "widgets/cards/document/model_shelf.h"
#include "widgets/cards/document/set_document.h"
#include "widgets/common/worker.h"

#include <QWidget>

#include <future>

class QCheckBox;
class QLabel;
class QPushButton;
class QSlider;

namespace triptych::cards {

class CardGrid;
class LineBox;

/// Completions of one card, refreshed as it changes, under the controls that steer them.
class Gallery : public QWidget {
    Q_OBJECT

public:
    Gallery(const SetDocument& document, std::shared_ptr<ModelShelf> models, QWidget* parent = nullptr);

    /// Completes this card of the set from now on; with none, shows `whyNot`.
    void follow(std::optional<std::size_t> card, std::size_t side, const QString& whyNot = {});
    void reroll();
    /// Selects the completion so many places further on, and wraps around.
    void step(int places);
    void deselect();

    /// Null if none is selected.
    const Card* selected() const;
    bool isBusy() const { return worker_.isBusy(); }

    /// Makes a request by the controls' settings. It reads the set's other cards, so call it on a worker.
    using Steering = std::function<CompletionRequest()>;
    /// With a new seed each time, for other work on the set.
    Steering nextSteering();

Q_SIGNALS:
    void selectionChanged();
    void acceptRequested();
    void modelLoaded(const triptych::cards::CorpusFacts& facts);

private:
    void layOut();
    void connectDocument();
    void refreshIfChanged();
    void refresh(bool selectsFirst);
    void showHint(const QString& hint);
    Steering steering(std::uint64_t seed);

    const SetDocument* document_;
    std::shared_ptr<ModelShelf> models_;
    CardGrid* grid_;
    QSlider* wildness_;
    LineBox* keyword_;
    QCheckBox* leans_;
    QLabel* status_;
    QPushButton* accept_;
    QPushButton* reroll_;
    std::optional<std::size_t> card_;
    std::size_t side_ = 0;
    std::optional<Card> prompt_;
    std::uint64_t rolls_ = 0;
    std::uint64_t otherRolls_ = 0;
    /// The cards around this one, gathered on the worker that first needs them and kept until they change.
    std::shared_future<std::shared_ptr<const SetContext>> context_;
    const CardModel* announcedModel_ = nullptr;
    Worker worker_;
};

} // namespace triptych::cards
