#include "widgets/games/play/play_panel.h"

#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QStackedWidget>

namespace triptych::games {
namespace {

bool shareLevelModel(const GameGraph& a, const GameGraph& b) {
    const auto model = [](const Node& node) { return std::tie(node.role, node.shapes, node.offsets, node.counts); };
    return std::ranges::equal(a.nodes, b.nodes, {}, model, model);
}

} // namespace

/// The whole level as it starts, or a line of text in its place.
class PlayPanel::Still : public QWidget {
public:
    void present(QImage picture, const QString& notice) {
        picture_ = std::move(picture);
        notice_ = notice;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), currentTheme().canvas);
        painter.setPen(currentTheme().muted);
        painter.drawText(rect(), Qt::AlignCenter, notice_);
        drawFitted(painter, QRectF(rect()).adjusted(8, 6, -8, -6), picture_);
    }

private:
    QImage picture_;
    QString notice_;
};

PlayPanel::PlayPanel(QWidget* parent)
    : QWidget(parent), still_(new Still), view_(new play::PlayView), stage_(new QStackedWidget),
      play_(primaryButton({})), watch_(new QPushButton(tr("Watch"))),
      resample_(new QPushButton(icon("reroll"), tr("New level"))),
      send_(new QPushButton(icon("levels"), tr("Send to Levels"))), verdict_(mutedLabel()) {
    still_->setAccessibleName(tr("Sampled level"));
    stage_->setMinimumHeight(70);
    stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    stage_->addWidget(still_);
    stage_->addWidget(view_);
    play_->setObjectName("play");
    watch_->setObjectName("watch");
    watch_->setToolTip(tr("Watch the inputs that the search found for this level"));
    resample_->setObjectName("newLevel");
    send_->setObjectName("sendLevel");
    send_->setAccessibleName(send_->text());
    send_->setToolTip(tr("Open this level in the Levels pane, to rate and edit it"));
    verdict_->setObjectName("verdict");
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QLayout* tools = sideBySide({play_, watch_, {verdict_, 1}, Stretch(), resample_, send_}, {QMargins(8, 4, 8, 4), 6});
    setLayout(stacked({tools, {stage_, 1}}, {.margins = QMargins(), .between = 0}));

    connect(play_, &QPushButton::clicked, this,
            [this] { view_->world() != nullptr ? view_->stop() : view_->play(showOf(trial_->level)); });
    connect(watch_, &QPushButton::clicked, this, [this] {
        view_->watch(showOf(trial_->level), tr("The way through that the search found"), {trial_->route});
    });
    connect(resample_, &QPushButton::clicked, this, [this] {
        ++seed_;
        sample();
    });
    connect(send_, &QPushButton::clicked, this, [this] { Q_EMIT sendRequested(trial_->level); });
    connect(view_, &play::PlayView::advanced, this, [this] { Q_EMIT glowChanged(glow_); });
    connect(view_, &play::PlayView::playingChanged, this, [this] {
        refresh();
        Q_EMIT glowChanged({});
    });
    connect(&worker_, &Worker::failed, this, &PlayPanel::showNotice);
}

play::Show PlayPanel::showOf(const GameLevel& level) {
    return {std::make_shared<Stage>(*game_, level), std::make_unique<RuleScene>(game_, level, glow_)};
}

/// A game that is being played starts again.
void PlayPanel::showLevel(const GameLevel& level) {
    still_->present(LevelPainter(*game_, level).still(), {});
    if (view_->world() != nullptr && !view_->isWatching() && game_->player() != kNoNode) {
        view_->play(showOf(level));
    } else {
        view_->stop();
    }
}

void PlayPanel::showNotice(const QString& notice) {
    view_->stop();
    still_->present({}, notice);
}

void PlayPanel::setGame(const SharedGraph& game, bool isAnother) {
    if (game == game_) {
        return;
    }
    const bool keepsLevel = !isAnother && trial_ && trial_->level.columns > 0 && shareLevelModel(*game, *game_);
    game_ = game;
    if (isAnother) {
        seed_ = 0;
        showNotice(tr("Sampling a level…"));
    }
    if (keepsLevel) {
        showLevel(trial_->level);
    }
    sample(keepsLevel ? std::optional(trial_->level) : std::nullopt);
}

void PlayPanel::setCompact(bool isCompact) {
    verdict_->setHidden(isCompact);
    send_->setText(isCompact ? "" : tr("Send to Levels"));
}

void PlayPanel::sample(std::optional<GameLevel> kept) {
    trial_.reset();
    refresh();
    const bool isNew = !kept;
    worker_.run([game = game_, seed = seed_, kept = std::move(kept)](
                    const Job& job) { return kept ? judgeLevel(*game, *kept) : sampleLevel(*game, seed, job); },
                [this, isNew](Trial trial) {
                    trial_ = std::move(trial);
                    if (trial_->level.columns == 0) {
                        showNotice(toQt(trial_->verdict));
                    } else if (isNew) {
                        showLevel(trial_->level);
                    }
                    refresh();
                });
}

void PlayPanel::refresh() {
    const bool isPlaying = view_->world() != nullptr;
    stage_->setCurrentIndex(isPlaying ? 1 : 0);
    const bool hasLevel = trial_ && trial_->level.columns > 0;
    play_->setText(isPlaying ? tr("Stop") : tr("Play"));
    play_->setIcon(icon(isPlaying ? "stop" : "play", currentTheme().onAccent));
    play_->setEnabled(isPlaying || (hasLevel && game_->player() != kNoNode));
    watch_->setEnabled(hasLevel && !trial_->route.empty());
    send_->setEnabled(hasLevel);
    for (QPushButton* button : {watch_, resample_, send_}) {
        button->setVisible(!isPlaying);
    }
    if (!trial_) {
        verdict_->setText(tr("Searching for a way through…"));
    } else {
        verdict_->setText((trial_->playable ? tr("Playable. ") : tr("Not playable. ")) + toQt(trial_->verdict));
    }
}

} // namespace triptych::games
