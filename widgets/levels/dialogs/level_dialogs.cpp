#include "widgets/levels/dialogs/level_dialogs.h"

#include "core/io/limits.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/colours.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace triptych::levels {
namespace {

/// A note, rows of fields, and OK and Cancel.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title, const QString& note)
        : QDialog(parent), form_(new QFormLayout),
          buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
        setWindowTitle(title);
        setMinimumWidth(400);
        QLabel* label = mutedLabel(note);
        label->setWordWrap(true);
        auto* layout = new QVBoxLayout(this);
        layout->setSpacing(14);
        layout->addWidget(label);
        layout->addLayout(form_);
        layout->addWidget(buttons_);
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    template <typename Field>
    Field* add(const QString& name, const QString& label) {
        auto* field = new Field;
        field->setObjectName(name);
        form_->addRow(label, field);
        return field;
    }
    QFormLayout& form() { return *form_; }

private:
    QFormLayout* form_;
    QDialogButtonBox* buttons_;
};

} // namespace

std::optional<Area> askNewBounds(QWidget* parent, Area present) {
    FormDialog dialog(parent, QObject::tr("Resize Level"),
                      QObject::tr("Tiles that fall outside are removed. Undo brings them back."));
    const auto addLength = [&](const char* name, const QString& label, int value, int most) {
        auto* box = dialog.add<QSpinBox>(name, label);
        box->setRange(1, most);
        box->setValue(value);
        return box;
    };
    const QSpinBox* columns = addLength("columns", QObject::tr("&Columns"), present.width, limits::kLevelColumns);
    const QSpinBox* rows = addLength("rows", QObject::tr("&Rows"), present.height, limits::kLevelRows);
    auto* corner = dialog.add<QComboBox>("corner", QObject::tr("&Keep in place"));
    corner->addItems(
        {QObject::tr("Bottom left"), QObject::tr("Bottom right"), QObject::tr("Top left"), QObject::tr("Top right")});
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    const bool keepsRight = corner->currentIndex() % 2 == 1;
    const bool keepsBottom = corner->currentIndex() < 2;
    return Area{keepsRight ? present.width - columns->value() : 0, keepsBottom ? present.height - rows->value() : 0,
                columns->value(), rows->value()};
}

std::optional<Scores> askRatings(QWidget* parent) {
    FormDialog dialog(
        parent, QObject::tr("Rate This Level"),
        QObject::tr("From 1 (very easy, no fun, makes no sense) to 9 (very hard, great fun, looks and "
                    "plays very well). Your ratings stay on this computer, and can train your own model."));
    PerAspect<QSlider*> sliders;
    for (const Aspect aspect : kAspects) {
        QSlider* slider = sliders[aspect] = new QSlider(Qt::Horizontal);
        slider->setObjectName(keyOf(aspect));
        slider->setAccessibleName(titleOf(aspect));
        slider->setRange(static_cast<int>(kLowestScore), static_cast<int>(kHighestScore));
        slider->setPageStep(1);
        slider->setTickPosition(QSlider::TicksBelow);
        auto* number = new QLabel;
        QObject::connect(slider, &QSlider::valueChanged, number, qOverload<int>(&QLabel::setNum));
        slider->setValue(5); // Not the model's score, which would sway the answer.
        auto* row = new QHBoxLayout;
        row->addWidget(slider);
        row->addWidget(number);
        dialog.form().addRow(titleOf(aspect), row);
    }
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    Scores scores;
    std::ranges::transform(sliders.values, scores.values.begin(),
                           [](const QSlider* slider) { return static_cast<float>(slider->value()); });
    return scores;
}

} // namespace triptych::levels
