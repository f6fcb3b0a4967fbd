#include "widgets/games/learn/footage_page.h"

#include "core/games/learning/vision/button_log.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/editor_camera.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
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
    : QWidget(parent), list_(new QListWidget), spriteNote_(mutedLabel()), name_(new QLineEdit) {
    setAcceptDrops(true);
    list_->setAccessibleName(tr("Videos"));
    name_->setPlaceholderText(tr("My game"));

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
    form->addRow(tr("Name"), name_);
    describeSprites({});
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
            lesson_.videos.erase(lesson_.videos.begin() + row);
            delete list_->takeItem(row);
            Q_EMIT changed();
        }
    });
    buttons->addWidget(mutedLabel(tr("A screen recording or a downloaded clip will do: half a minute or more of "
                                     "running and jumping. You can drop it here.")));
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
    noSprites_ = addButton(row, tr("Do without"), [this] {
        lesson_ = {.videos = lesson_.videos, .watching = lesson_.watching};
        describeSprites({});
    });
    row->addWidget(spriteNote_, 1);
    return row;
}

void FootagePage::addVideo(const std::filesystem::path& video) {
    if (std::ranges::contains(lesson_.videos, video)) {
        return;
    }
    lesson_.videos.push_back(video);
    std::error_code ignored;
    const QString note = !exists(video, ignored)
                             ? tr("%1, which is no longer there")
                             : (exists(buttonLogPath(video), ignored) ? tr("%1, with a button log") : "%1");
    list_->addItem(note.arg(toQt(video.filename().string())));
    list_->setCurrentRow(list_->count() - 1);
    name_->setPlaceholderText(toQt(lesson_.videos.front().stem().string()));
    Q_EMIT changed();
}

void FootagePage::setSprites(const std::filesystem::path& folderOrSheet) {
    lesson_ = {lesson_.videos, readSprites(folderOrSheet), lesson_.watching};
    describeSprites(toQt(folderOrSheet.filename().string()));
}

void FootagePage::describeSprites(const QString& source) {
    const bool hasSprites = !lesson_.sprites.empty();
    spriteNote_->setText(hasSprites ? tr("%1 sprites from %2").arg(lesson_.sprites.size()).arg(source)
                                    : tr("Optional. Without any, they are found in the video."));
    noSprites_->setVisible(hasSprites);
    Q_EMIT changed();
}

void FootagePage::useFilm(const std::filesystem::path& video, const QString& name) {
    resume({{video}}, name);
    setSprites(spriteFolderOf(video));
}

void FootagePage::resume(Lesson lesson, const QString& name) {
    lesson_ = std::move(lesson);
    list_->clear();
    name_->setText(name);
    for (const std::filesystem::path& video : std::exchange(lesson_.videos, {})) {
        addVideo(video);
    }
    describeSprites(name);
}

void FootagePage::hideStarters() {
    findChild<QFormLayout*>()->setRowVisible(0, false);
}

void FootagePage::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void FootagePage::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            addVideo(toPath(url.toLocalFile()));
        }
    }
}

QString FootagePage::gameName() const {
    return name_->text().trimmed().isEmpty() ? name_->placeholderText() : name_->text().trimmed();
}

} // namespace triptych::games
