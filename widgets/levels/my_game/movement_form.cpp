#include "widgets/levels/my_game/movement_form.h"

#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace triptych::levels {
namespace {

/// With a speed and a gravity of its own, whichever of them it had.
Movement spelledOut(const Movement& movement) {
    Movement whole = movement.isClassic() ? movement.withoutMomentum() : movement.completed();
    whole.moves = movement.moves;
    return whole;
}

double takeOffSpeed(const Movement& movement) {
    return std::sqrt(2 * movement.gravity * movement.jumpHeight);
}

/// Whether it is a measure that a hero with the classic momentum does not have.
bool isOwnPhysics(double Movement::* measure) {
    return measure == nullptr || measure == &Movement::runSpeed || measure == &Movement::gravity ||
           measure == &Movement::runUp;
}

QLabel* heading(const QString& text) {
    QLabel* label = headingLabel(text);
    label->setContentsMargins(0, 6, 0, 0);
    return label;
}

} // namespace

MovementForm::MovementForm(QWidget* parent) : QWidget(parent), classic_(new QCheckBox(tr("Classic momentum"))) {
    classic_->setObjectName("classicMomentum");
    classic_->setToolTip(plainToolTip(tr("The hero slides and gathers speed as the one that the ratings were learned "
                                         "with. Typing over a number in italics turns this off.")));
    connect(classic_, &QCheckBox::clicked, this, [this](bool isClassic) {
        movement_ = spelledOut(movement_);
        if (isClassic) {
            movement_.runSpeed = movement_.gravity = movement_.runUp = 0;
        }
        showValues();
        Q_EMIT edited();
    });
    auto* measures = new QFormLayout;
    auto* moves = new QFormLayout;
    measures->setSpacing(6);
    moves->setSpacing(6);
    setLayout(sideBySide({measures, moves}, {QMargins(), 20}));
    addMeasures(*measures);
    addMoves(*moves);
    showValues();
}

void MovementForm::addMeasures(QFormLayout& form) {
    using enum Unit;
    const auto add = [&](const QString& label, double Movement::* measure, Unit unit, Qt::Orientation axis) {
        form.addRow(label, addField({.label = label, .measure = measure, .unit = unit, .axis = axis}));
    };
    form.addRow(headingLabel(tr("Hero")));
    add(tr("Width"), &Movement::playerWidth, Length, Qt::Horizontal);
    add(tr("Height"), &Movement::playerHeight, Length, Qt::Vertical);
    form.addRow(heading(tr("Running")));
    add(tr("Top speed"), &Movement::runSpeed, Speed, Qt::Horizontal);
    add(tr("Time to reach it"), &Movement::runUp, Seconds, Qt::Horizontal);
    form.addRow(classic_);
    form.addRow(heading(tr("Jumping")));
    add(tr("Gravity"), &Movement::gravity, Acceleration, Qt::Vertical);
    add(tr("Jump height"), &Movement::jumpHeight, Length, Qt::Vertical);
    add(tr("Take-off speed"), nullptr, Speed, Qt::Vertical);
    add(tr("Jump distance"), &Movement::jumpDistance, Length, Qt::Horizontal);
    add(tr("Fastest fall"), &Movement::fallSpeed, Speed, Qt::Vertical);
    add(tr("Coyote time"), &Movement::coyoteTime, Seconds, Qt::Vertical);
}

void MovementForm::addMoves(QFormLayout& form) {
    using enum Unit;
    const auto add = [&](const QString& label, Movement::Move move, Field field) {
        field.needs = move == Movement::WallSlide ? move | Movement::WallJump : move;
        QCheckBox* check = addMove(label, move);
        form.addRow(check, addField(std::move(field)));
    };
    form.addRow(headingLabel(tr("Moves")));
    form.addRow(addMove(tr("Jump"), Movement::Jump));
    form.addRow(addMove(tr("Fixed jump height"), Movement::FixedJump));
    form.addRow(addMove(tr("Double jump"), Movement::DoubleJump));
    form.addRow(addMove(tr("A key to run, with classic momentum"), Movement::Run));
    form.addRow(addMove(tr("Drop through platforms"), Movement::DropThrough));
    add(tr("Climb"), Movement::Climb, {.label = tr("Climbing speed"), .measure = &Movement::climbSpeed, .unit = Speed});
    add(tr("Dash"), Movement::Dash,
        {.label = tr("Length of a dash"), .measure = &Movement::dashDistance, .axis = Qt::Horizontal});
    add(tr("Wall slide"), Movement::WallSlide,
        {.label = tr("Speed down a wall"), .measure = &Movement::slideSpeed, .unit = Speed});
    add(tr("Wall jump, steering after"), Movement::WallJump,
        {.label = tr("Time without steering after a wall jump"), .measure = &Movement::wallJumpLock, .unit = Seconds});
}

QDoubleSpinBox* MovementForm::addField(Field field) {
    auto* box = field.box = new QDoubleSpinBox;
    const auto key = std::ranges::find(kMovementKeys, field.measure, [](const auto& entry) { return entry.second; });
    box->setObjectName(key == kMovementKeys.end() ? "take_off" : key->first);
    box->setAccessibleName(field.label);
    box->setToolTip(field.needs != 0 ? plainToolTip(field.label) : QString());
    box->setSpecialValueText(field.measure == &Movement::fallSpeed ? tr("No limit") : QString());
    box->setFixedWidth(132);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, field](double value) { take(field, value / scaleOf(field)); });
    fields_.push_back(std::move(field));
    return box;
}

QCheckBox* MovementForm::addMove(const QString& label, Movement::Move move) {
    auto* check = moves_.emplace_back(new QCheckBox(label), move).first;
    check->setObjectName(kMoveKeys.at(std::countr_zero(std::to_underlying(move))));
    check->setMinimumHeight(fields_.front().box->sizeHint().height());
    connect(check, &QCheckBox::clicked, this, [this, move] {
        movement_.moves ^= move;
        showValues();
        Q_EMIT edited();
    });
    return check;
}

void MovementForm::setMovement(const Movement& movement) {
    movement_ = movement;
    showValues();
}

void MovementForm::setTileSize(std::optional<QSize> pixels) {
    tileSize_ = pixels;
    showValues();
}

double MovementForm::scaleOf(const Field& field) const {
    if (!tileSize_ || field.unit == Unit::Seconds) {
        return 1;
    }
    return field.axis == Qt::Horizontal ? tileSize_->width() : tileSize_->height();
}

void MovementForm::take(const Field& field, double value) {
    const auto measure = field.measure;
    if (isOwnPhysics(measure) || !movement_.isClassic()) {
        movement_ = spelledOut(movement_);
    }
    if (measure == nullptr) {
        movement_.jumpHeight = value * value / (2 * movement_.gravity);
    } else {
        movement_.*measure = std::clamp(value, kLeastMovement.*measure, kMostMovement.*measure);
    }
    if (!movement_.isClassic()) {
        movement_.runSpeed = measure == &Movement::jumpDistance ? 0 : movement_.runSpeed;
        movement_ = movement_.completed();
    }
    showValues(field.box);
    Q_EMIT edited();
}

void MovementForm::showValues(const QWidget* beingEdited) {
    constexpr double kSlightest = 0.25; // Zero would mean that there is none.
    const Movement shown = spelledOut(movement_);
    const std::array suffixes = tileSize_ ? std::array{tr(" px"), tr(" px/s"), tr(" px/s²"), tr(" s")}
                                          : std::array{tr(" tiles"), tr(" tiles/s"), tr(" tiles/s²"), tr(" s")};
    const std::array steps = tileSize_ ? std::array{1.0, 10.0, 50.0, 0.05} : std::array{0.25, 0.5, 5.0, 0.05};
    for (const Field& field : fields_) {
        const auto measure = field.measure;
        if (const QString style = movement_.isClassic() && isOwnPhysics(measure) ? "font-style: italic" : "";
            style != field.box->styleSheet()) {
            field.box->setStyleSheet(style);
        }
        if (field.box == beingEdited) {
            continue;
        }
        const double scale = scaleOf(field);
        const bool mustBePositive =
            measure == nullptr || measure == &Movement::runSpeed || measure == &Movement::gravity;
        const QSignalBlocker blocker(field.box);
        field.box->setDecimals(scale == 1 ? 2 : 1);
        field.box->setSuffix(suffixes[std::to_underlying(field.unit)]);
        field.box->setSingleStep(steps[std::to_underlying(field.unit)]);
        field.box->setRange(scale * (mustBePositive ? kSlightest : kLeastMovement.*measure),
                            scale * (measure == nullptr ? takeOffSpeed(kMostMovement) : kMostMovement.*measure));
        field.box->setValue(scale * (measure == nullptr ? takeOffSpeed(shown) : shown.*measure));
        field.box->setEnabled(field.needs == 0 || movement_.can(field.needs));
    }
    for (const auto& [check, move] : moves_) {
        check->setChecked(movement_.can(move));
    }
    classic_->setChecked(movement_.isClassic());
}

QString MovementForm::problem() const {
    for (const Field& field : fields_) {
        const auto measure = field.measure;
        if (measure != nullptr &&
            (movement_.*measure < kLeastMovement.*measure || movement_.*measure > kMostMovement.*measure)) {
            const double scale = scaleOf(field);
            return tr("%1 would be %2%5, and must be from %3 to %4%5.")
                .arg(field.label, QString::number(scale * movement_.*measure, 'f', 1),
                     QString::number(field.box->minimum()), QString::number(field.box->maximum()), field.box->suffix());
        }
    }
    QString cause = toQt(movement_.problem().value_or("")).replace('_', ' ');
    return cause.isEmpty() ? cause : cause.replace(0, 1, cause.front().toUpper()) + '.';
}

} // namespace triptych::levels
