#include "widgets/games/play/play_panel.h"

#include "core/games/explain/controls.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/game_html.h"

#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>

namespace triptych::games {

/// The whole level as it starts, or a line of text in its place.
class PlayPanel::Still : public QWidget {
public:
    void present(std::optional<LevelPainter> level, const QString& notice) {
        level_ = std::move(level);
        notice_ = notice;
        picture_ = {};
        update();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { picture_ = {}; }

    void paintEvent(QPaintEvent* /*event*/) override {
        const QRect room = rect().adjusted(8, 6, -8, -6);
        if (level_ && picture_.isNull()) {
            picture_ = level_->overview(room.size());
        }
        QPainter painter(this);
        painter.fillRect(rect(), currentTheme().canvas);
        painter.setPen(currentTheme().muted);
        painter.drawText(rect(), Qt::AlignCenter, notice_);
        drawFitted(painter, room, picture_);
    }

private:
    std::optional<LevelPainter> level_;
    QImage picture_;
    QString notice_;
};

PlayPanel::PlayPanel(QWidget* parent)
    : QWidget(parent), still_(new Still), view_(new play::PlayView), stage_(new QStackedWidget),
      play_(primaryButton({})), watch_(new QPushButton(tr("Watch"))),
      resample_(new QPushButton(icon("reroll"), tr("New level"))),
      send_(new QPushButton(icon("levels"), tr("Send to Levels"))), seed_(mutedLabel()), verdict_(new QLabel) {
    still_->setAccessibleName(tr("Sampled level"));
    play_->setObjectName("play");
    watch_->setObjectName("watch");
    watch_->setToolTip(tr("Watch the inputs that the search found for this level"));
    resample_->setObjectName("newLevel");
    send_->setObjectName("sendLevel");
    send_->setAccessibleName(send_->text());
    send_->setToolTip(tr("Open this level in the Levels pane, to rate and edit it"));
    seed_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    seed_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    verdict_->setObjectName("verdict");
    verdict_->setTextFormat(Qt::RichText);
    verdict_->setWordWrap(true);
    verdict_->setAlignment(Qt::AlignTop);
    verdict_->setContentsMargins(10, 6, 6, 0);
    verdict_->setStyleSheet("font-size: 12px;");
    auto* frame = new QScrollArea;
    frame->setAccessibleName(tr("Whether the level is playable"));
    frame->setWidgetResizable(true);
    frame->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    frame->setFixedWidth(200);
    frame->setWidget(verdict_);
    verdictFrame_ = frame;

    auto* preview = new QWidget;
    preview->setLayout(sideBySide({{still_, 1}, frame}, {QMargins(), 0}));
    stage_->setMinimumHeight(70);
    stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    stage_->addWidget(preview);
    stage_->addWidget(view_);
    QLayout* tools = sideBySide({play_, watch_, {seed_, 1}, Stretch(), resample_, send_}, {QMargins(8, 4, 8, 4), 6});
    setLayout(stacked({tools, {stage_, 1}}, {.margins = QMargins(), .between = 0}));

    connect(play_, &QPushButton::clicked, this,
            [this] { view_->world() != nullptr ? view_->stop() : view_->play(makeShow()); });
    connect(watch_, &QPushButton::clicked, this,
            [this] { view_->watch(makeShow(), tr("The way through that the search found"), {trial()->route}); });
    connect(resample_, &QPushButton::clicked, this, [this] { test_->sampleAnother(); });
    connect(send_, &QPushButton::clicked, this, [this] { Q_EMIT sendRequested(*test_->level()); });
    connect(view_, &play::PlayView::advanced, this, &PlayPanel::noteTick);
    connect(view_, &play::PlayView::playingChanged, this, [this] {
        refresh();
        Q_EMIT glowChanged({});
    });
}

void PlayPanel::setPlaytest(Playtest& test) {
    if (test_ == &test) {
        return;
    }
    if (test_) {
        test_->disconnect(this);
    }
    test_ = &test;
    wantsPlay_ = false;
    view_->stop();
    connect(&test, &Playtest::stageChanged, this, &PlayPanel::showStage);
    connect(&test, &Playtest::changed, this, &PlayPanel::refresh);
    test.start();
    showStage();
}

void PlayPanel::playWhenReady() {
    wantsPlay_ = true;
    if (test_->level() || trial()) {
        showStage();
    }
}

bool PlayPanel::canPlay() const {
    return test_->level() && test_->game().graph->player() != kNoNode;
}

play::Show PlayPanel::makeShow() {
    played_ = test_->game().graph;
    const GameLevel& level = *test_->level();
    return {std::make_shared<Stage>(*played_, level), std::make_unique<RuleScene>(played_, level, glow_),
            toQt(inOneLine(controlsOf(*played_)))};
}

void PlayPanel::showStill() {
    if (!test_->level()) {
        still_->present({}, trial() ? tr("No level could be sampled.") : tr("Sampling a level…"));
        return;
    }
    LevelPainter level(*test_->game().graph, *test_->level());
    if (trial() && trial()->deadEnd) {
        level.markDeadEnd(*trial()->deadEnd);
    }
    still_->present(std::move(level), {});
}

/// A game that is being played starts again.
void PlayPanel::showStage() {
    const bool isWanted = std::exchange(wantsPlay_, false) || (view_->world() != nullptr && !view_->isWatching());
    if (isWanted && canPlay()) {
        view_->play(makeShow());
    } else {
        view_->stop();
    }
    refresh();
}

void PlayPanel::noteTick() {
    if (played_ != test_->game().graph) {
        return;
    }
    Q_EMIT glowChanged(glow_);
    if (const auto* world = dynamic_cast<const World*>(view_->world()); world != nullptr && world->ending()) {
        Q_EMIT endedBy(*world->ending());
    }
}

void PlayPanel::setCompact(bool isCompact) {
    seed_->setHidden(isCompact);
    verdictFrame_->setHidden(isCompact);
    send_->setText(isCompact ? "" : tr("Send to Levels"));
}

QString PlayPanel::verdictText() const {
    const Theme theme = currentTheme();
    if (!trial()) {
        return QString("<span style='color:%1'>%2</span>").arg(theme.muted.name(), tr("Searching for a way through…"));
    }
    QStringList lines{html::escaped(trial()->verdict)};
    if (trial()->deadEnd) {
        lines << tr("The ring marks the place.");
    }
    if (test_->needs()) {
        lines << needsText(*test_->needs());
    }
    if (test_->appraisal() && trial()->playable) {
        lines << tr("The simulated player wins %1% of its tries.").arg(qRound(100 * test_->appraisal()->clearRate));
    }
    return QString("<b style='color:%1'>%2</b> %3")
        .arg((trial()->playable ? theme.good : theme.bad).name(),
             trial()->playable ? tr("Playable.") : tr("Not playable."), lines.join(' '));
}

void PlayPanel::refresh() {
    if (!test_) {
        return;
    }
    const bool isPlaying = view_->world() != nullptr;
    stage_->setCurrentIndex(isPlaying ? 1 : 0);
    play_->setText(isPlaying ? tr("Stop") : tr("Play"));
    play_->setIcon(icon(isPlaying ? "stop" : "play", currentTheme().onAccent));
    play_->setEnabled(isPlaying || canPlay());
    watch_->setEnabled(canPlay() && trial() && !trial()->route.empty());
    send_->setEnabled(test_->level().has_value());
    for (QPushButton* button : {watch_, resample_, send_}) {
        button->setVisible(!isPlaying);
    }
    seed_->setText(isPlaying ? QString() : tr("Level seed %1").arg(test_->seed()));
    showStill();
    verdict_->setText(verdictText());
    test_->findNeeds();
}

void PlayPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        refresh();
    }
}

} // namespace triptych::games
