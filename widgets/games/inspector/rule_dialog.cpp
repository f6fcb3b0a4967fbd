#include "widgets/games/inspector/rule_dialog.h"

#include "core/games/explain/wording.h"
#include "core/games/graph/sentences.h"
#include "core/games/graph/units.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace triptych::games {
namespace {

constexpr int kDecimals = 3;

bool isCount(Unit unit) {
    return unit == Unit::Hits || unit == Unit::Points || unit == Unit::Form;
}

QString suffixFor(Unit unit) {
    if (unit == Unit::Factor) {
        return RuleDialog::tr(" each tick");
    }
    return realUnit(unit).empty() ? QString() : ' ' + toQt(realUnit(unit));
}

/// As a menu shows it. A count needs its noun, which a sentence takes from the number.
QString phraseFor(const Word& word) {
    const QString noun = word.unit == Unit::Form
                             ? RuleDialog::tr("form …")
                             : (word.unit == Unit::Hits ? RuleDialog::tr("… hit points") : RuleDialog::tr("… points"));
    return isCount(word.unit) ? toQt(menuPhrase(word)).replace("…", noun) : toQt(menuPhrase(word));
}

/// A number to start from, in the game's own units, so that a newly chosen phrase does something.
float firstValue(const GameGraph& game, Unit unit) {
    if (unit == Unit::Hits || unit == Unit::Form) {
        return 1;
    }
    if (unit == Unit::Factor) {
        return 0.9F;
    }
    return static_cast<float>(typicalSize(unit) * realScale(GameGraph(), unit) / realScale(game, unit));
}

} // namespace

/// One condition or effect: a phrase, and whichever of a button, a node and a number it needs.
class RuleDialog::Row : public QWidget {
public:
    Row(std::span<const Word> words, const GameGraph& game) : words_(words), game_(&game) {
        for (const Word& word : words) {
            phrase->addItem(phraseFor(word));
        }
        phrase->setMaxVisibleItems(20);
        phrase->setAccessibleName(tr("Phrase"));
        for (int index = 0; index < kButtonCount; ++index) {
            button->addItem(toQt(buttonName(static_cast<Button>(index))));
        }
        for (NodeId id = 0; id < game.nodeCount(); ++id) {
            if (!isMapPiece(game.nodes[id].role)) {
                other->addItem(toQt(game.nodes[id].name), id);
            }
        }
        number->setKeyboardTracking(false);
        remove->setIcon(icon("trash"));
        remove->setToolTip(tr("Remove this part"));
        setLayout(sideBySide({{phrase, 1}, button, other, number, remove}, {.margins = QMargins()}));
    }

    const Word& word() const { return words_[phrase->currentIndex()]; }

    /// Shows the boxes that the phrase needs. The number stays while its unit does.
    void showParts() {
        const Unit unit = word().unit;
        const QSignalBlocker quietly(number);
        button->setVisible(word().takesButton());
        other->setVisible(word().takesNode());
        number->setVisible(unit != Unit::None);
        if (std::exchange(unit_, unit) == unit) {
            return;
        }
        const double scale = realScale(*game_, unit);
        number->setDecimals(isCount(unit) ? 0 : kDecimals);
        number->setRange(scale * withinBounds(-1e6F, unit), scale * withinBounds(1e6F, unit));
        number->setSingleStep(unit == Unit::Factor ? 0.01 : (unit == Unit::Ticks || unit == Unit::Chance ? 0.1 : 1));
        number->setSuffix(suffixFor(unit));
        setValue(firstValue(*game_, unit));
    }

    void setValue(float value) {
        exact_ = value;
        const QSignalBlocker quietly(number);
        number->setValue(value * realScale(*game_, word().unit));
        shown_ = number->value();
    }
    /// The number as it came, unless the user has changed it: the box shows fewer digits than a rule has.
    float value() const {
        if (word().unit == Unit::None) {
            return 0;
        }
        return number->value() == shown_ ? exact_
                                         : static_cast<float>(number->value() / realScale(*game_, word().unit));
    }
    Button chosenButton() const {
        return word().takesButton() ? static_cast<Button>(button->currentIndex()) : Button::Left;
    }
    NodeId chosenNode() const { return word().takesNode() ? other->currentData().toInt() : kNoNode; }

    QComboBox* const phrase = new QComboBox;
    QComboBox* const button = new QComboBox;
    QComboBox* const other = new QComboBox;
    QDoubleSpinBox* const number = new QDoubleSpinBox;
    QToolButton* const remove = new QToolButton;

private:
    std::span<const Word> words_;
    const GameGraph* game_;
    Unit unit_ = Unit::None;
    float exact_ = 0;
    double shown_ = 0;
};

RuleDialog::RuleDialog(const GameGraph& game, NodeId owner, const Rule& rule, QWidget* parent)
    : QDialog(parent), game_(&game), owner_(owner), conditions_(new QVBoxLayout), effects_(new QVBoxLayout),
      sentence_(new QLabel), assumed_(new QCheckBox(tr("Assumed, not seen on film"))) {
    setWindowTitle(tr("A Rule of %1").arg(toQt(game.nodes[owner].name)));
    sentence_->setTextFormat(Qt::PlainText);
    sentence_->setWordWrap(true);
    sentence_->setMinimumSize(560, 48);
    sentence_->setStyleSheet("font-size: 15px;");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Ok);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(sentence_);
    const auto addSection = [&](const QString& heading, QVBoxLayout* list, const QString& adding, int firstWord) {
        auto* add = new QPushButton(icon("plus"), adding);
        add->setAutoDefault(false);
        connect(add, &QPushButton::clicked, this, [this, list, firstWord] {
            addRow(list, firstWord, Button::Jump, kNoNode, 0);
            refresh();
        });
        layout->addWidget(headingLabel(heading));
        layout->addLayout(list);
        layout->addWidget(add, 0, Qt::AlignLeft);
    };
    addSection(tr("When"), conditions_, tr("Add a condition"), std::to_underlying(Fact::Held));
    addSection(tr("Then"), effects_, tr("Add an effect"), std::to_underlying(Change::SetY));
    layout->addWidget(mutedLabel(tr("Down and right are positive, so a jump sets a negative vertical speed.")));
    layout->addWidget(assumed_);
    layout->addWidget(buttons);
    assumed_->setChecked(rule.assumed);
    assumed_->setVisible(rule.assumed);
    connect(assumed_, &QCheckBox::toggled, this, &RuleDialog::refresh);

    for (const Condition& c : rule.conditions) {
        addRow(conditions_, std::to_underlying(c.fact), c.button, c.other, c.value);
    }
    for (const Effect& e : rule.effects) {
        addRow(effects_, std::to_underlying(e.change), Button::Left, e.other, e.value);
    }
    refresh();
}

void RuleDialog::addRow(QVBoxLayout* list, int word, Button button, NodeId other, float value) {
    auto* row = new Row(list == conditions_ ? factWords() : changeWords(), *game_);
    list->addWidget(row);
    row->phrase->setCurrentIndex(word);
    row->button->setCurrentIndex(std::to_underlying(button));
    row->other->setCurrentIndex(std::max(0, row->other->findData(other)));
    row->showParts();
    row->setValue(value);
    connect(row->phrase, &QComboBox::currentIndexChanged, row, [row] { row->showParts(); });
    for (QComboBox* box : {row->phrase, row->button, row->other}) {
        connect(box, &QComboBox::currentIndexChanged, this, &RuleDialog::refresh);
    }
    connect(row->number, &QDoubleSpinBox::valueChanged, this, &RuleDialog::refresh);
    connect(row->remove, &QToolButton::clicked, this, [this, list, row] {
        list->removeWidget(row);
        row->deleteLater();
        refresh();
    });
}

Rule RuleDialog::rule() const {
    const auto rowAt = [](const QVBoxLayout* list, int index) {
        return static_cast<const Row*>(list->itemAt(index)->widget());
    };
    Rule rule{.assumed = assumed_->isChecked()};
    for (int index = 0; index < conditions_->count(); ++index) {
        const Row* row = rowAt(conditions_, index);
        rule.conditions.push_back(
            {static_cast<Fact>(row->phrase->currentIndex()), row->chosenButton(), row->chosenNode(), row->value()});
    }
    for (int index = 0; index < effects_->count(); ++index) {
        const Row* row = rowAt(effects_, index);
        rule.effects.push_back({static_cast<Change>(row->phrase->currentIndex()), row->value(), row->chosenNode()});
    }
    return rule;
}

void RuleDialog::refresh() {
    const Rule current = rule();
    accept_->setEnabled(!current.effects.empty());
    sentence_->setText(current.effects.empty() ? tr("A rule needs at least one effect.")
                                               : toQt(realSentence(*game_, owner_, current)));
}

} // namespace triptych::games
