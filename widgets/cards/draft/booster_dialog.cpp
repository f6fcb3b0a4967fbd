#include "widgets/cards/draft/booster_dialog.h"

#include "widgets/cards/draft/pack_view.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QPushButton>

namespace triptych::cards {

BoosterDialog::BoosterDialog(const CardSet& set, Boosters boosters, std::uint64_t seed, QWidget* parent)
    : QDialog(parent), boosters_(std::move(boosters)), random_(seed) {
    setWindowTitle(tr("Sample Boosters"));
    resize(1060, 670);
    auto* pack = new PackView(set, 138);
    auto* close = new QPushButton(tr("Close"));
    QPushButton* another = primaryButton(tr("Open Another"));
    another->setObjectName("another");
    another->setDefault(true);
    setLayout(stacked({{pack, 1}, sideBySide({{mutedLabel(toQt(boosters_.note())), 1}, close, another})}));
    const auto open = [this, pack] { pack->setPack(boosters_.open(random_)); };
    connect(another, &QPushButton::clicked, this, open);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    open();
}

} // namespace triptych::cards
