#pragma once

#include "core/levels/movement.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QFormLayout;

namespace triptych::levels {

/// The measures and moves of a hero. Those that follow from one another, as a jump's distance does from speed and
/// gravity, can each be typed, and the others follow.
class MovementForm : public QWidget {
    Q_OBJECT

public:
    explicit MovementForm(QWidget* parent = nullptr);

    const Movement& movement() const { return movement_; }
    void setMovement(const Movement& movement);
    /// Shows lengths in pixels, so many to a tile; or with nothing, in tiles.
    void setTileSize(std::optional<QSize> pixels);
    /// Why no hero can move so, in plain words; or else empty.
    QString problem() const;

Q_SIGNALS:
    void edited();

private:
    enum class Unit : std::uint8_t { Length, Speed, Acceleration, Seconds };

    struct Field {
        QDoubleSpinBox* box = nullptr;
        QString label;
        double Movement::* measure = nullptr; ///< Null for the speed at take-off.
        Unit unit = Unit::Length;
        Qt::Orientation axis = Qt::Vertical;
        Movement::Moves needs = 0;
    };

    void addMeasures(QFormLayout& form);
    void addMoves(QFormLayout& form);
    QDoubleSpinBox* addField(Field field);
    QCheckBox* addMove(const QString& label, Movement::Move move);
    double scaleOf(const Field& field) const;
    void take(const Field& field, double value);
    void showValues(const QWidget* beingEdited = nullptr);

    Movement movement_;
    std::optional<QSize> tileSize_;
    std::vector<Field> fields_;
    std::vector<std::pair<QCheckBox*, Movement::Move>> moves_;
    QCheckBox* classic_;
};

} // namespace triptych::levels
