#include "widgets/cards/frame/frame_draft.h"

#include "core/cards/frame/frame_values.h"
#include "core/cards/numbering.h"
#include "core/io/text.h"
#include "widgets/common/strings.h"

namespace triptych::cards {
namespace {

Card madeUpCard(const Schema& schema) {
    Card card;
    for (const Field& field : schema.fields) {
        if (field.isModelled() && !field.isHidden) {
            const bool isAmount = field.kind == FieldKind::Number || field.kind == FieldKind::ManaCost;
            card.front().fields[field.key] =
                !field.choices.empty() ? field.choices.front() : (isAmount ? "3" : field.label);
        }
    }
    card.front().fields[key::kName] = FrameDraft::tr("Name").toStdString();
    card.front().fields[key::kText] = FrameDraft::tr("What the card does goes here.").toStdString();
    return card;
}

} // namespace

/// Holds the state that the draft does not have, so undoing and redoing are the same swap.
class FrameDraft::Step : public QUndoCommand {
public:
    Step(FrameDraft& draft, State other, const QString& text, QString run)
        : QUndoCommand(text), draft_(&draft), other_(std::move(other)), run_(std::move(run)) {}

    void undo() override { redo(); }
    void redo() override {
        std::swap(draft_->state_, other_);
        Q_EMIT draft_->changed();
    }
    int id() const override { return run_.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* next) override { return static_cast<const Step*>(next)->run_ == run_; }

private:
    FrameDraft* draft_;
    State other_;
    QString run_;
};

FrameDraft::FrameDraft(CardSet samples, QObject* parent)
    : QObject(parent), samples_(std::move(samples)), keys_(frameKeysOf(samples_)), state_{*frameOf(samples_)} {
    if (std::ranges::all_of(samples_.cards, &std::string::empty, &Card::name)) {
        samples_.cards = {madeUpCard(*samples_.schema)};
    }
    for (std::size_t index = 0; index < samples_.cards.size(); ++index) {
        samples_.cards[index] = numbered(std::move(samples_.cards[index]), index);
    }
    state_.layoutIndex = layoutOf(samples_.cards.front());
}

const FramePart* FrameDraft::part() const {
    return partIndex() < 0 ? nullptr : &layout().parts.at(partIndex());
}

CardStyle FrameDraft::style() const {
    CardStyle style = CardStyle::of(samples_);
    style.useFrame(std::make_shared<FrameTemplate>(frame()));
    return style;
}

QString FrameDraft::labelOf(const std::string& key) const {
    static const std::map<std::string, QString> derived{{"typeLine", tr("Type line")},
                                                        {"costSymbols", tr("Cost, as symbols")},
                                                        {"stats", tr("All numbers")},
                                                        {"collectorNumber", tr("Collector number")},
                                                        {"setCode", tr("Set code")},
                                                        {"setTitle", tr("Set title")},
                                                        {"otherSide", tr("Other side's name")},
                                                        {"frameLayout", tr("Kind of card")},
                                                        {"colorKind", tr("Kind of colour")},
                                                        {"firstColor", tr("First colour")},
                                                        {"lastColor", tr("Last colour")}};
    if (const Field* field = samples_.schema->find(key)) {
        return toQt(field->label);
    }
    return derived.contains(key) ? derived.at(key) : toQt(key);
}

QString FrameDraft::describe(const FramePart& part) const {
    using enum FramePart::Kind;
    if (part.kind == Art || part.kind == SetSymbol) {
        return part.kind == Art ? tr("Art") : tr("Set symbol");
    }
    if (part.kind == Shape) {
        return part.fill.empty() ? tr("Outline") : (part.box.width >= frame().width ? tr("Background") : tr("Shape"));
    }
    const auto keys = keysIn(part.text);
    const QString what = keys.empty() ? toQt(part.text) : labelOf(keys.front());
    return part.kind == Picture ? tr("Picture: %1").arg(what) : what;
}

QString FrameDraft::describe(const Condition& condition) const {
    if (condition.field.empty()) {
        return tr("Every card");
    }
    const QString label = labelOf(condition.field);
    if (condition.values.empty()) {
        return (condition.isNegated ? tr("%1 is empty") : tr("%1 is filled")).arg(label);
    }
    return (condition.isNegated ? tr("%1 is not %2") : tr("%1 is %2")).arg(label, toQt(join(condition.values, ", ")));
}

QStringList FrameDraft::valuesOf(const std::string& key) const {
    const Field* field = samples_.schema->find(key);
    std::vector<std::string> values = field == nullptr ? std::vector<std::string>() : field->choices;
    for (const Card& card : samples_.cards) {
        const std::string value =
            field != nullptr ? card.front()[key] : FrameValues(*samples_.schema, card.front())[key];
        values.append_range(field != nullptr && field->kind == FieldKind::Words ? field->items(value)
                                                                                : std::vector{value});
    }
    QStringList distinct;
    std::ranges::transform(values, std::back_inserter(distinct), toQt);
    distinct.removeDuplicates();
    distinct.removeAll(QString());
    return distinct;
}

void FrameDraft::change(const QString& text, const std::function<void(State&)>& edit, const QString& run) {
    State next = state_;
    edit(next);
    if (next.frame != state_.frame) {
        const QString place = QString(" %1 %2").arg(layoutIndex()).arg(partIndex());
        history_.push(new Step(*this, std::move(next), text, run.isEmpty() ? run : run + place));
    }
}

void FrameDraft::addPart(FramePart part) {
    change(tr("Add %1").arg(describe(part)), [&](State& state) {
        state.partIndex = static_cast<int>(state.layout().parts.size());
        state.layout().parts.push_back(std::move(part));
    });
}

void FrameDraft::selectPart(int index) {
    if (std::exchange(state_.partIndex, index) != index) {
        Q_EMIT changed();
    }
}

std::size_t FrameDraft::layoutOf(const Card& card) const {
    const FrameValues values(*samples_.schema, card.front());
    return &layoutFor(frame(), values, sharesOneSide(card) ? card.faces.size() : 1) - frame().layouts.data();
}

void FrameDraft::selectLayout(std::size_t index) {
    state_.layoutIndex = index;
    state_.partIndex = -1;
    const auto suited = std::ranges::find(samples_.cards, index, [this](const Card& card) { return layoutOf(card); });
    if (suited != samples_.cards.end() && layoutOf(samples_.cards[sample_]) != index) {
        sample_ = suited - samples_.cards.begin();
    }
    Q_EMIT changed();
}

void FrameDraft::selectSample(std::size_t index) {
    sample_ = index % samples_.cards.size();
    if (const std::size_t own = layoutOf(samples_.cards[sample_]); std::exchange(state_.layoutIndex, own) != own) {
        state_.partIndex = -1;
    }
    Q_EMIT changed();
}

} // namespace triptych::cards
