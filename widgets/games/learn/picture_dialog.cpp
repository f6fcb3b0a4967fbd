#include "widgets/games/learn/picture_dialog.h"

#include "widgets/common/layout.h"
#include "widgets/common/theme.h"
#include "widgets/games/learn/clip_view.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace triptych::games {

PictureDialog::PictureDialog(const Picture& frame, WatchOptions options, const Framing& found, int tileSize,
                             QWidget* parent)
    : QDialog(parent), options_(std::move(options)), foundArea_(found.area), view_(new ClipView),
      scale_(new QDoubleSpinBox), tileSize_(new QSpinBox),
      statusBar_(new QCheckBox(tr("Leave out what looks like a status bar"))) {
    setWindowTitle(tr("The Picture"));
    resize(720, 600);
    view_->setObjectName("wholeFrame");
    view_->setFrame(frame);
    const auto automatic = [](double value) {
        return value > 0 ? tr("Find it (found %1)").arg(value, 0, 'g', 3) : tr("Find it");
    };
    scale_->setObjectName("scale");
    scale_->setRange(0, 64);
    scale_->setSingleStep(0.25);
    scale_->setSpecialValueText(automatic(found.width > 0 && options_.scale == 0 ? found.scale() : 0));
    scale_->setSuffix(tr(" video pixels to a game pixel"));
    scale_->setValue(options_.scale);
    tileSize_->setObjectName("tileSize");
    tileSize_->setRange(WatchOptions::kSmallestTile - 1, WatchOptions::kLargestTile);
    tileSize_->setSpecialValueText(automatic(options_.tileSize == 0 ? tileSize : 0));
    tileSize_->setSuffix(tr(" game pixels"));
    tileSize_->setValue(options_.tileSize);
    statusBar_->setChecked(options_.findsStatusBar);

    auto* form = new QFormLayout;
    form->addRow(tr("Scale"), scale_);
    form->addRow(tr("Tile size"), tileSize_);
    form->addRow({}, statusBar_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::Reset);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Watch again"));
    setLayout(stacked(
        {mutedLabel(tr("The box is where the game lies. If it is wrong, drag another.")), {view_, 1}, form, buttons},
        {.margins = QMargins(16, 12, 16, 12)}));

    connect(view_, &ClipView::boxed, this, [this](const Box& box) {
        options_.area = box;
        showArea();
    });
    connect(buttons->button(QDialogButtonBox::Reset), &QPushButton::clicked, this, [this] {
        options_.area = {};
        scale_->setValue(0);
        tileSize_->setValue(0);
        statusBar_->setChecked(true);
        showArea();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showArea();
}

void PictureDialog::showArea() {
    view_->setMarks({{options_.area.width > 0 ? options_.area : foundArea_, ClipView::Mark::Kind::Player}});
}

WatchOptions PictureDialog::options() const {
    WatchOptions chosen = options_;
    chosen.scale = static_cast<float>(scale_->value());
    chosen.tileSize = tileSize_->value() == tileSize_->minimum() ? 0 : tileSize_->value();
    chosen.findsStatusBar = statusBar_->isChecked();
    return chosen;
}

} // namespace triptych::games
