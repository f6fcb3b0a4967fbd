#include "widgets/games/learn/review_page.h"

#include "core/common/mapped.h"
#include "core/games/learning/vision/doubts.h"
#include "core/games/learning/vision/sheet.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/learn/clip_view.h"
#include "widgets/games/learn/picture_dialog.h"
#include "widgets/render/games/level_painter.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QSlider>

namespace triptych::games {
namespace {

constexpr int kPose = 26;
constexpr int kPosesShown = 4;
constexpr int kEntityRole = Qt::UserRole;

/// "one_way_3" as "one way". The tooltip has the file's own name.
QString readable(const QString& sprite) {
    static const QRegularExpression kNumber("[ _-]+[0-9]+$");
    return QString(sprite).remove(kNumber).replace('_', ' ');
}

QPushButton* addButton(QBoxLayout* layout, const char* name, const QString& text, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    button->setAutoDefault(false);
    layout->addWidget(button);
    return button;
}

QString kindText(Entity::Kind kind) {
    static constexpr std::array kTexts{QT_TRANSLATE_NOOP("games", "Tile"), QT_TRANSLATE_NOOP("games", "Stays put"),
                                       QT_TRANSLATE_NOOP("games", "Moves"), QT_TRANSLATE_NOOP("games", "The player"),
                                       QT_TRANSLATE_NOOP("games", "Left out")};
    return QCoreApplication::translate("games", kTexts.at(std::to_underlying(kind)));
}

QIcon stripOf(const Footage& footage, const Entity& entity, double pixelRatio) {
    QPixmap strip(QSize(kPosesShown * kPose, kPose) * pixelRatio);
    strip.setDevicePixelRatio(pixelRatio);
    strip.fill(Qt::transparent);
    QPainter painter(&strip);
    for (int pose = 0; pose < std::min<int>(kPosesShown, std::ssize(entity.sprites)); ++pose) {
        const int sprite = entity.sprites[pose];
        drawFitted(painter, QRectF(pose * kPose, 1, kPose - 2, kPose - 2),
                   toImage(cropped(footage.sprites.picture(sprite), footage.opaque[sprite])));
    }
    painter.end();
    QIcon result(strip);
    result.addPixmap(strip, QIcon::Selected); // or selection would tint it
    return result;
}

Box boxOf(const Footage& footage, const Detection& found) {
    const Box& opaque = footage.opaque[found.sprite];
    return {found.x + opaque.x, found.y + opaque.y, opaque.width, opaque.height};
}

} // namespace

ReviewPage::ReviewPage(QWidget* parent)
    : QWidget(parent), view_(new ClipView), clips_(new QComboBox), time_(new QSlider(Qt::Horizontal)),
      counter_(mutedLabel()), things_(new QListWidget) {
    setLayout(sideBySide({{makeFrameColumn(), 1}, makeThingColumn()}, {.margins = QMargins(), .between = 12}));

    connect(view_, &ClipView::clicked, this, &ReviewPage::selectAt);
    connect(view_, &ClipView::boxed, this, &ReviewPage::takeBox);
    connect(clips_, &QComboBox::activated, this, &ReviewPage::fetchFrame);
    connect(time_, &QSlider::valueChanged, this, &ReviewPage::fetchFrame);
    connect(things_, &QListWidget::itemSelectionChanged, this, &ReviewPage::markFrame);
    connect(things_, &QListWidget::itemSelectionChanged, this, &ReviewPage::seekSelected);
    connect(&frames_, &Worker::failed, this, &ReviewPage::noticed);
}

QLayout* ReviewPage::makeFrameColumn() {
    auto* tools = new QHBoxLayout;
    boxing_ = addButton(tools, "boxSprite", tr("Box a sprite"), tr("Drag a box around a sprite that was missed"));
    ignoring_ = addButton(tools, "ignoreArea", tr("Ignore an area"),
                          tr("Drag a box over a score or status bar. Click the box to take it away again."));
    auto* modes = new QButtonGroup(this);
    for (QPushButton* mode : {boxing_, ignoring_}) {
        mode->setCheckable(true);
        modes->addButton(mode);
    }
    tools->addStretch();
    connect(addButton(tools, "picture", tr("Picture…"),
                      tr("Where the game lies in the video, its scale and its tile size")),
            &QPushButton::clicked, this, &ReviewPage::correctPicture);
    undo_ = addButton(tools, "undoCorrection", tr("Undo"), tr("Take back the last correction"));
    undo_->setIcon(icon("undo"));
    undo_->setShortcut(QKeySequence::Undo);
    connect(undo_, &QPushButton::clicked, this, &ReviewPage::undo);

    view_->setObjectName("clipView");
    clips_->setAccessibleName(tr("Video"));
    time_->setObjectName("time");
    time_->setAccessibleName(tr("Frame"));
    counter_->setWordWrap(false);
    counter_->setMinimumWidth(80);
    return stacked({tools, {view_, 1}, sideBySide({clips_, {time_, 1}, counter_})}, {.between = 6});
}

QLayout* ReviewPage::makeThingColumn() {
    things_->setObjectName("things");
    things_->setAccessibleName(tr("Things found"));
    things_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    things_->setIconSize({kPosesShown * kPose, kPose});
    things_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    things_->setFixedWidth(340);

    auto* tools = new QHBoxLayout;
    const auto addTool = [&](const char* name, const QString& text, const QString& tip, auto change) {
        thingButtons_ << addButton(tools, name, text, tip);
        connect(thingButtons_.last(), &QPushButton::clicked, this,
                [this, change] { correct([&](Lesson& lesson) { change(lesson, selectedSprites()); }); });
    };
    using Names = const std::vector<std::string>&;
    addTool("makePlayer", tr("Is the player"), tr("The selected thing is the player"),
            [](Lesson& lesson, Names names) { lesson.classify(names, Entity::Kind::Player); });
    thingButtons_ << addButton(tools, "reclassify", tr("Kind"), tr("Say what else the selected thing is"));
    auto* kinds = new QMenu(this);
    for (const Entity::Kind kind :
         {Entity::Kind::Mover, Entity::Kind::Fixture, Entity::Kind::Tile, Entity::Kind::Ignored}) {
        kinds->addAction(kindText(kind), this,
                         [this, kind] { correct([&](Lesson& lesson) { lesson.classify(selectedSprites(), kind); }); });
    }
    thingButtons_.last()->setMenu(kinds);
    addTool("merge", tr("Merge"), tr("The selected things are poses of one thing"),
            [](Lesson& lesson, Names names) { lesson.group(names); });
    addTool("split", tr("Split"), tr("Take the selected thing apart into its sprites"),
            [](Lesson& lesson, Names names) {
                std::ranges::for_each(names, [&](const std::string& name) { lesson.group({name}); });
            });

    return stacked({headingLabel(tr("Things found, the doubtful first")), {things_, 1}, tools}, {.between = 6});
}

void ReviewPage::begin(Lesson lesson) {
    lesson_ = std::move(lesson);
    history_.clear();
    boxing_->setVisible(!lesson_.sprites.empty());
    (lesson_.sprites.empty() ? ignoring_ : boxing_)->setChecked(true);
    frame_ = {};
    view_->setFrame(frame_);
    clips_->clear();
    for (const std::filesystem::path& video : lesson_.videos) {
        clips_->addItem(toQt(video.filename().string()));
    }
    clips_->setVisible(clips_->count() > 1);
    shownClip_ = 0;
    time_->setValue(0);
    setFootage(nullptr);
}

void ReviewPage::setFootage(std::shared_ptr<const Footage> footage) {
    things_->clear();
    const bool isFirst = footage && !footage_;
    footage_ = std::move(footage);
    if (isFirst) { // a video may open on a title
        const auto& player = footage_->clips[clips_->currentIndex()].player;
        const auto seen = std::ranges::find_if(player.begin() + std::ssize(player) / 10, player.end(),
                                               &std::optional<Sighting>::has_value);
        const QSignalBlocker quietly(time_);
        time_->setRange(0, static_cast<int>(player.size()) - 1);
        time_->setValue(seen == player.end() ? 0 : static_cast<int>(seen - player.begin()));
    }
    listThings();
    markFrame();
    fetchFrame();
}

void ReviewPage::fetchFrame() {
    const int clip = clips_->currentIndex();
    // Once a video has been watched, the slider counts the game's ticks, which need not be its frames.
    const Film* film = footage_ ? &footage_->clips[clip].film : nullptr;
    const auto framing = film != nullptr ? std::optional(film->calibration.framing) : std::nullopt;
    const int tick = film != nullptr ? std::min(time_->value(), film->frameCount() - 1) : time_->value();
    frames_.run([this, video = lesson_.videos[clip], frame = film != nullptr ? film->videoFrames[tick] : tick](
                    const Job& job) { return picker_.pick(video, frame, job); },
                [this, clip, tick, framing](FramePicker::Picked picked) {
                    wholeFrame_ = std::move(picked.picture);
                    frame_ = framing ? framing->apply(wholeFrame_) : wholeFrame_;
                    shownClip_ = clip;
                    shownFrame_ = tick;
                    const QSignalBlocker quietly(time_);
                    time_->setRange(
                        0, std::max(1, footage_ ? footage_->clips[clip].film.frameCount() : picked.promisedFrames) - 1);
                    counter_->setText(tr("Frame %1").arg(picked.frame));
                    view_->setFrame(frame_);
                    markFrame();
                });
}

void ReviewPage::markFrame() {
    using Kind = ClipView::Mark::Kind;
    const std::vector<int> selected = selectedEntities();
    std::vector<ClipView::Mark> marks;
    if (footage_ && shownFrame_ < footage_->clips[shownClip_].film.frameCount()) {
        for (const Detection& found : footage_->clips[shownClip_].film.frames[shownFrame_]) {
            const int entity = footage_->entityOf[found.sprite];
            const Entity::Kind kind = footage_->entities[entity].kind;
            const Kind unselected = kind == Entity::Kind::Player ? Kind::Player : Kind::Figure;
            marks.push_back({boxOf(*footage_, found), kind == Entity::Kind::Tile ? Kind::Tile : unselected});
            if (std::ranges::contains(selected, entity)) {
                marks.back().kind = Kind::Selected;
            }
        }
    }
    for (const Box& area : footage_ ? footage_->clips[shownClip_].film.statusBar : std::vector<Box>()) {
        marks.push_back({area, Kind::Ignored});
    }
    for (const Box& area : footage_ ? lesson_.watching.ignored : std::vector<Box>()) {
        marks.push_back({area, Kind::Ignored});
    }
    view_->setMarks(std::move(marks));
    for (QPushButton* button : std::as_const(thingButtons_)) {
        button->setEnabled(selected.size() >= (button->objectName() == "merge" ? 2U : 1U));
    }
    undo_->setEnabled(!history_.empty());
}

void ReviewPage::listThings() {
    if (!footage_) {
        return;
    }
    using enum Entity::Kind;
    const std::vector<std::string> doubts = doubtsAbout(*footage_);
    const auto rankOf = [&](int index) {
        constexpr std::array kOrder{Player, Mover, Fixture, Tile, Ignored};
        const Entity::Kind kind = footage_->entities[index].kind;
        return std::tuple(kind != Player, doubts[index].empty(), std::ranges::find(kOrder, kind) - kOrder.begin());
    };
    auto order = std::views::iota(0, footage_->entityCount()) | std::ranges::to<std::vector>();
    std::erase_if(order, [&](int index) { return footage_->entities[index].sightings == 0; });
    std::ranges::stable_sort(order, {}, rankOf);
    for (const int index : order) {
        const Entity& entity = footage_->entities[index];
        const QString name = toQt(footage_->sprites.sprites[entity.sprites.front()].name);
        QString text = kindText(entity.kind) + (footage_->sprites.wereFound ? "" : " · " + readable(name));
        if (!doubts[index].empty()) {
            text += '\n' + tr("Check: %1").arg(toQt(doubts[index]));
        }
        auto* item = new QListWidgetItem(stripOf(*footage_, entity, devicePixelRatio()), text, things_);
        item->setToolTip(plainToolTip(
            tr("%1\nPoses: %2. Sightings: %3.").arg(name).arg(entity.sprites.size()).arg(entity.sightings)));
        item->setData(kEntityRole, index);
    }
}

void ReviewPage::seekSelected() {
    const std::vector<int> selected = selectedEntities();
    if (selected.size() != 1) {
        return;
    }
    const auto shows = [&](const Detections& frame) {
        return std::ranges::any_of(
            frame, [&](const Detection& found) { return footage_->entityOf[found.sprite] == selected.front(); });
    };
    if (const auto& here = footage_->clips[shownClip_].film.frames;
        shownFrame_ < std::ssize(here) && shows(here[shownFrame_])) {
        return;
    }
    for (int clip = 0; clip < clips_->count(); ++clip) {
        const std::vector<Detections>& frames = footage_->clips[clip].film.frames;
        if (const auto first = std::ranges::find_if(frames, shows); first != frames.end()) {
            const auto end = std::ranges::find_if_not(first, frames.end(), shows);
            clips_->setCurrentIndex(clip);
            time_->setRange(0, static_cast<int>(frames.size()) - 1);
            time_->setValue(static_cast<int>(first - frames.begin() + (end - first) / 2));
            fetchFrame();
            return;
        }
    }
}

std::vector<int> ReviewPage::selectedEntities() const {
    return mapped(things_->selectedItems(),
                  [](const QListWidgetItem* item) { return item->data(kEntityRole).toInt(); });
}

std::vector<std::string> ReviewPage::selectedSprites() const {
    std::vector<std::string> names;
    for (const int entity : selectedEntities()) {
        for (const int sprite : footage_->entities[entity].sprites) {
            names.push_back(footage_->sprites.sprites[sprite].name);
        }
    }
    return names;
}

void ReviewPage::selectAt(QPoint pixel) {
    const auto holdsPixel = [pixel](const Box& box) { return box.contains(pixel.x(), pixel.y()); };
    if (std::ranges::any_of(lesson_.watching.ignored, holdsPixel)) {
        correct([&](Lesson& lesson) { std::erase_if(lesson.watching.ignored, holdsPixel); });
        return;
    }
    // The list has the player and figures before tiles, so the first hit is the frontmost.
    for (int row = 0; row < things_->count() && shownFrame_ < footage_->clips[shownClip_].film.frameCount(); ++row) {
        const int entity = things_->item(row)->data(kEntityRole).toInt();
        for (const Detection& found : footage_->clips[shownClip_].film.frames[shownFrame_]) {
            if (footage_->entityOf[found.sprite] == entity && holdsPixel(boxOf(*footage_, found))) {
                const bool adds =
                    QGuiApplication::keyboardModifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
                things_->setCurrentRow(row, adds ? QItemSelectionModel::Toggle : QItemSelectionModel::ClearAndSelect);
                return;
            }
        }
    }
    things_->clearSelection();
}

void ReviewPage::takeBox(const Box& box) {
    if (!footage_) { // the frame is not yet in game pixels
        return;
    }
    if (ignoring_->isChecked()) {
        correct([&](Lesson& lesson) { lesson.watching.ignored.push_back(box); });
    } else if (Lesson more = lesson_; more.addSprite({"box", cutFromFrame(frame_, box)})) {
        correct([&](Lesson& lesson) { lesson = std::move(more); });
    } else {
        Q_EMIT noticed(tr("That box is blank, or holds a sprite that is already known."));
    }
}

void ReviewPage::correctPicture() {
    PictureDialog dialog(wholeFrame_, lesson_.watching,
                         footage_ ? footage_->clips[shownClip_].film.calibration.framing : Framing{},
                         footage_ ? footage_->sprites.tileSize : 0, this);
    if (dialog.exec() == QDialog::Accepted && dialog.options() != lesson_.watching) {
        correct([&](Lesson& lesson) { lesson.watching = dialog.options(); });
    }
}

void ReviewPage::correct(const std::function<void(Lesson&)>& change) {
    history_.push_back(lesson_);
    change(lesson_);
    markFrame();
    Q_EMIT corrected();
}

void ReviewPage::undo() {
    lesson_ = std::move(history_.back());
    history_.pop_back();
    markFrame();
    Q_EMIT corrected();
}

} // namespace triptych::games
