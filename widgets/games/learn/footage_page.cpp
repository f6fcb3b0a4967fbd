#include "widgets/games/learn/footage_page.h"

#include "core/games/learning/vision/button_log.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/editor_camera.h"

#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace triptych::games {
namespace {

QPushButton* addButton(QBoxLayout* layout, const QString& text, const std::function<void()>& action) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, action);
    layout->addWidget(button);
    return button;
}

} // namespace

FootagePage::FootagePage(QWidget* parent)
    : QWidget(parent), list_(new QListWidget),
      spriteNote_(mutedLabel(tr("None yet. Without any, you box them on a frame in the next step."))),
      name_(new QLineEdit), scale_(new QDoubleSpinBox) {
    list_->setAccessibleName(tr("Videos"));
    name_->setPlaceholderText(tr("My game"));
    scale_->setRange(0, 64);
    scale_->setSpecialValueText(tr("Find it by itself"));
    scale_->setSuffix(tr(" video pixels to a game pixel"));

    auto* starters = new QHBoxLayout;
    QPushButton* sample = addButton(starters, tr("Try the bundled clip"), [this] { Q_EMIT sampleRequested(); });
    sample->setObjectName("sample");
    sample->setIcon(icon("film"));
    QPushButton* record = addButton(starters, tr("Record my own play…"), [this] { Q_EMIT recordRequested(); });
    record->setObjectName("record");
    record->setIcon(icon("record"));
    starters->addWidget(mutedLabel(tr("Both show the level editor's own platformer.")), 1);

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setSpacing(14);
    form->addRow(tr("No footage?"), starters);
    form->addRow(tr("Videos"), makeVideoRow());
    form->addRow(tr("Sprites"), makeSpriteRow());
    form->addRow(tr("Scale"), scale_);
    form->addRow(tr("Name"), name_);
}

QLayout* FootagePage::makeVideoRow() {
    auto* buttons = new QVBoxLayout;
    buttons->setSpacing(6);
    addButton(buttons, tr("Add videos…"), [this] {
        const QString filter = tr("Videos (*.mkv *.mp4 *.avi *.mov *.webm *.gif);;All files (*)");
        for (const QString& file : QFileDialog::getOpenFileNames(this, tr("Add Videos"), {}, filter)) {
            addVideo(toPath(file));
        }
    });
    addButton(buttons, tr("Add a folder of frames…"), [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Add Frames")); !folder.isEmpty()) {
            addVideo(toPath(folder));
        }
    });
    addButton(buttons, tr("Remove"), [this] {
        if (const int row = list_->currentRow(); row >= 0) {
            videos_.erase(videos_.begin() + row);
            delete list_->takeItem(row);
            Q_EMIT changed();
        }
    });
    buttons->addWidget(
        mutedLabel(tr("A button log named NAME.inputs.csv, beside its video, makes the rules far better.")));
    buttons->addStretch();
    return sideBySide({{list_, 3}, {buttons, 1}});
}

QLayout* FootagePage::makeSpriteRow() {
    const auto load = [this](const QString& path) {
        if (!path.isEmpty()) {
            attempt(this, tr("The sprites could not be read."), [&] { setSprites(toPath(path)); });
        }
    };
    auto* row = new QHBoxLayout;
    addButton(row, tr("Folder…"), [=, this] { load(QFileDialog::getExistingDirectory(this, tr("Choose Sprites"))); });
    addButton(row, tr("Sheet…"), [=, this] {
        load(QFileDialog::getOpenFileName(this, tr("Choose a Sprite Sheet"), {}, tr("Images (*.png *.bmp *.gif)")));
    });
    row->addWidget(spriteNote_, 1);
    return row;
}

void FootagePage::addVideo(const std::filesystem::path& video) {
    if (std::ranges::contains(videos_, video)) {
        return;
    }
    videos_.push_back(video);
    const QString note = std::filesystem::exists(buttonLogPath(video))
                             ? tr("%1, with a button log")
                             : tr("%1, with no log: buttons will be inferred");
    list_->addItem(note.arg(toQt(video.filename().string())));
    list_->setCurrentRow(list_->count() - 1);
    Q_EMIT changed();
}

void FootagePage::setSprites(const std::filesystem::path& folderOrSheet) {
    sprites_ = readSprites(folderOrSheet);
    spriteNote_->setText(tr("%1 sprites from %2").arg(sprites_.size()).arg(toQt(folderOrSheet.filename().string())));
    Q_EMIT changed();
}

void FootagePage::useFilm(const std::filesystem::path& video, const QString& name) {
    setSprites(spriteFolderOf(video));
    videos_.clear();
    list_->clear();
    scale_->setValue(0);
    name_->setText(name);
    addVideo(video);
}

Lesson FootagePage::lesson() const {
    return {videos_, sprites_, {static_cast<float>(scale_->value())}};
}

QString FootagePage::gameName() const {
    return name_->text().trimmed().isEmpty() ? name_->placeholderText() : name_->text().trimmed();
}

} // namespace triptych::games
