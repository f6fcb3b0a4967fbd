#pragma once

#include "core/cards/frame/frame.h"
#include "widgets/render/cards/card_painter.h"

#include <QUndoStack>

namespace triptych::cards {

/// A frame that is being designed, with its history, its selection and the cards that it is tried on.
class FrameDraft : public QObject {
    Q_OBJECT

public:
    struct State {
        FrameTemplate frame;
        std::size_t layoutIndex = 0;
        /// The selected part, or -1.
        int partIndex = -1;

        FrameLayout& layout() { return frame.layouts.at(layoutIndex); }
        FramePart& part() { return layout().parts.at(partIndex); }
    };

    /// Starts from the set's frame. A set without a named card gets a made-up one.
    explicit FrameDraft(CardSet samples, QObject* parent = nullptr);

    const CardSet& samples() const { return samples_; }
    const FrameTemplate& frame() const { return state_.frame; }
    std::size_t layoutIndex() const { return state_.layoutIndex; }
    const FrameLayout& layout() const { return frame().layouts.at(layoutIndex()); }
    int partIndex() const { return state_.partIndex; }
    /// Null if none is selected.
    const FramePart* part() const;
    std::size_t sampleIndex() const { return sample_; }
    CardStyle style() const;
    QUndoStack& history() { return history_; }

    /// What parts and conditions can name, and the label of each.
    const std::vector<std::string>& keys() const { return keys_; }
    QString labelOf(const std::string& key) const;
    QString describe(const FramePart& part) const;
    QString describe(const Condition& condition) const;
    /// The field's choices, and what the sample cards have in it.
    QStringList valuesOf(const std::string& key) const;

    /// One undo step. Consecutive ones with the same `run` merge.
    void change(const QString& text, const std::function<void(State&)>& edit, const QString& run = {});
    void addPart(FramePart part);
    void selectPart(int index);
    /// Each of these two brings the other along, where a card suits the layout.
    void selectLayout(std::size_t index);
    void selectSample(std::size_t index);

Q_SIGNALS:
    void changed();

private:
    class Step;

    std::size_t layoutOf(const Card& card) const;

    CardSet samples_;
    std::vector<std::string> keys_;
    State state_;
    std::size_t sample_ = 0;
    QUndoStack history_;
};

} // namespace triptych::cards
