#include "widgets/cards/frame/frame_controls.h"

#include "core/cards/frame/frame_values.h"
#include "core/io/text.h"
#include "widgets/cards/controls/text_boxes.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/render/cards/frame_colors.h"

#include <QColorDialog>
#include <QDoubleSpinBox>

namespace triptych::cards {
namespace {

QIcon swatchOf(const QColor& color) {
    QPixmap swatch(14, 14);
    swatch.fill(color);
    return swatch;
}

} // namespace

FieldBox::FieldBox(const FrameDraft& draft, const QString& none) {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    addItem(none, QString());
    for (const std::string& key : draft.keys()) {
        addItem(draft.labelOf(key), toQt(key));
    }
}

void FieldBox::display(const std::string& key) {
    if (!key.empty() && findData(toQt(key)) < 0) {
        addItem(toQt(key), toQt(key));
    }
    setCurrentIndex(key.empty() ? 0 : findData(toQt(key)));
}

ConditionBox::ConditionBox(const FrameDraft& draft)
    : draft_(&draft), field_(new FieldBox(draft, tr("Always"))), relation_(new QComboBox), values_(new LineBox) {
    field_->setObjectName("conditionField");
    field_->setAccessibleName(tr("The field that it depends on"));
    relation_->addItems({tr("is"), tr("is not")});
    values_->setObjectName("conditionValues");
    values_->setAccessibleName(tr("Values, with commas between them"));
    values_->setToolTip(values_->accessibleName());
    values_->setPlaceholderText(tr("filled"));
    connect(values_->addAction(icon("chevron-down"), QLineEdit::TrailingPosition), &QAction::triggered, values_,
            &LineBox::offerAll);
    setLayout(stacked({field_, sideBySide({relation_, {values_, 1}})}, {QMargins(), 4}));
    const auto announce = [this] { Q_EMIT edited(condition()); };
    connect(field_, &QComboBox::activated, this, [this, announce] {
        values_->clear();
        announce();
    });
    connect(relation_, &QComboBox::activated, this, announce);
    connect(values_, &QLineEdit::textEdited, this, announce);
}

Condition ConditionBox::condition() const {
    if (field_->key().empty()) {
        return {};
    }
    return {field_->key(), Field{.separator = ","}.items(values_->text().toStdString()),
            relation_->currentIndex() == 1};
}

void ConditionBox::display(const Condition& shown) {
    if (shown != condition()) {
        field_->display(shown.field);
        relation_->setCurrentIndex(shown.isNegated ? 1 : 0);
        showQuietly(*values_, toQt(join(shown.values, ", ")));
    }
    relation_->setHidden(shown.field.empty());
    values_->setHidden(shown.field.empty());
    if (std::exchange(offeredFor_, shown.field) != shown.field) {
        values_->setWords(draft_->valuesOf(shown.field), false);
    }
}

QString labelOfColor(const std::string& name) {
    static const std::map<std::string, QString> labels{{"left", ColorBox::tr("Main")},
                                                       {"right", ColorBox::tr("Second")},
                                                       {"trim", ColorBox::tr("Trim")},
                                                       {"paper", ColorBox::tr("Paper")},
                                                       {"sky", ColorBox::tr("Sky")},
                                                       {"rarity", ColorBox::tr("Rarity")},
                                                       {"frame", ColorBox::tr("Main to second")},
                                                       {"deep", ColorBox::tr("Deep")},
                                                       {"shade", ColorBox::tr("Clear to deep")}};
    return labels.at(name);
}

ColorBox::ColorBox(const FrameDraft& draft, const QString& none, bool offersNames) : draft_(&draft) {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    addItem(none, QString());
    for (const auto names : {std::span<const char* const>(kFrameColors), std::span<const char* const>(kMixedColors)}) {
        for (const char* name : names.first(offersNames ? names.size() : 0)) {
            addItem(labelOfColor(name), name);
        }
    }
    addItem({});
    connect(this, &QComboBox::activated, this, [this](int row) {
        if (row < count() - 1) {
            Q_EMIT edited(currentData().toString().toStdString());
            return;
        }
        const QColor chosen =
            QColorDialog::getColor(color_.starts_with('#') ? QColor::fromString(color_) : Qt::white, this);
        chosen.isValid() ? Q_EMIT edited(chosen.name().toStdString()) : display(std::string(color_));
    });
}

void ColorBox::display(const std::string& color) {
    color_ = color;
    const CardSet& samples = draft_->samples();
    const FrameColors colors =
        frameColorsOf(draft_->frame(), FrameValues(*samples.schema, samples.cards.at(draft_->sampleIndex()).front()));
    const int last = count() - 1;
    for (int row = 1; row < last; ++row) {
        setItemIcon(row, swatchOf(colors.named(itemData(row).toString().toStdString())));
    }
    const bool isFixed = color.starts_with('#');
    setItemText(last, isFixed ? toQt(color) + "…" : tr("Choose…"));
    setItemIcon(last, isFixed ? swatchOf(colors.named(color)) : QIcon());
    setCurrentIndex(isFixed ? last : std::max(0, findData(toQt(color))));
}

QDoubleSpinBox* makeSpinBox(double least, double most, double step, const QString& unit) {
    auto* box = new QDoubleSpinBox;
    box->setRange(least, most);
    box->setSingleStep(step);
    box->setDecimals(step < 0.1 ? 2 : 1);
    box->setSuffix(unit.isEmpty() ? unit : " " + unit);
    box->setKeyboardTracking(false);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

void showQuietly(QDoubleSpinBox& box, double value) {
    if (box.value() != value) {
        const QSignalBlocker quiet(box);
        box.setValue(value);
    }
}

} // namespace triptych::cards
