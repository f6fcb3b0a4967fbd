#pragma once

#include "widgets/cards/frame/frame_draft.h"

#include <QComboBox>

class QDoubleSpinBox;

namespace triptych::cards {

class LineBox;

/// Chooses one of the draft's keys, or none.
class FieldBox : public QComboBox {
public:
    FieldBox(const FrameDraft& draft, const QString& none);

    /// A key that the game lacks is added, so that it can be seen and replaced.
    void display(const std::string& key);
    std::string key() const { return currentData().toString().toStdString(); }
};

class ConditionBox : public QWidget {
    Q_OBJECT

public:
    explicit ConditionBox(const FrameDraft& draft);

    void display(const Condition& condition);

Q_SIGNALS:
    void edited(const Condition& condition);

private:
    Condition condition() const;

    const FrameDraft* draft_;
    FieldBox* field_;
    QComboBox* relation_;
    LineBox* values_;
    std::string offeredFor_;
};

/// Chooses none, one of the card's own colours, or a fixed one.
class ColorBox : public QComboBox {
    Q_OBJECT

public:
    /// Without `offersNames` there are only none and fixed colours.
    ColorBox(const FrameDraft& draft, const QString& none, bool offersNames);

    void display(const std::string& color);

Q_SIGNALS:
    void edited(const std::string& color);

private:
    const FrameDraft* draft_;
    std::string color_;
};

QString labelOfColor(const std::string& name);
QDoubleSpinBox* makeSpinBox(double least, double most, double step, const QString& unit);
/// Leaves a box alone that already says so, since it may be in the middle of typing.
void showQuietly(QDoubleSpinBox& box, double value);

} // namespace triptych::cards
