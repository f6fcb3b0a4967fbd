#pragma once

#include "core/cards/card_set.h"

#include <QWidget>

class QCheckBox;

namespace triptych::cards {

/// A check box for each use of the set's keywords on a face, which says whether its reminder is printed.
class ReminderSwitches : public QWidget {
    Q_OBJECT

public:
    explicit ReminderSwitches(QWidget* parent = nullptr);

    void display(const Face& face, const std::vector<Keyword>& keywords);

Q_SIGNALS:
    void switched(const std::string& use, bool isShown);

private:
    std::vector<QCheckBox*> boxes_;
    std::vector<std::string> uses_;
};

} // namespace triptych::cards
