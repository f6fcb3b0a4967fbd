#include "widgets/cards/form/reminder_switches.h"

#include "core/cards/keywords.h"
#include "core/common/mapped.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"

#include <QCheckBox>

namespace triptych::cards {

ReminderSwitches::ReminderSwitches(QWidget* parent) : QWidget(parent) {
    setLayout(stacked({}, {QMargins(), 2}));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ReminderSwitches::display(const Face& face, const std::vector<Keyword>& keywords) {
    const std::vector<KeywordUse> uses = keywordUsesIn(face[key::kText], keywords);
    uses_ = mapped(uses, &KeywordUse::id);
    while (boxes_.size() < uses.size()) {
        const std::size_t index = boxes_.size();
        QCheckBox* box = boxes_.emplace_back(new QCheckBox);
        box->setObjectName(QString("reminder%1").arg(index + 1));
        layout()->addWidget(box);
        connect(box, &QCheckBox::clicked, this,
                [this, index](bool isShown) { Q_EMIT switched(std::string(uses_.at(index)), isShown); });
    }
    for (std::size_t index = 0; index < boxes_.size(); ++index) {
        boxes_[index]->setVisible(index < uses.size());
        if (index < uses.size()) {
            boxes_[index]->setText(tr("Reminder for %1").arg(toQt(uses[index].words).replace('&', "&&")));
            boxes_[index]->setToolTip(plainToolTip(toQt(uses[index].reminder)));
            boxes_[index]->setChecked(!face.hiddenReminders.contains(uses[index].id));
        }
    }
    setHidden(uses.empty());
}

} // namespace triptych::cards
