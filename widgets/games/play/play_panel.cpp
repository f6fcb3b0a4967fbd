#include "widgets/games/play/play_panel.h"

#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace triptych::games {
namespace {

bool shareLevelModel(const GameGraph& a, const GameGraph& b) {
    const auto model = [](const Node& node) { return std::tie(node.role, node.shapes, node.offsets, node.counts); };
    return std::ranges::equal(a.nodes, b.nodes, {}, model, model);
}

} // namespace

PlayPanel::PlayPanel(QWidget* parent)
    : QWidget(parent), view_(new PlayView), play_(primaryButton({})), watch_(new QPushButton(tr("Watch"))),
      resample_(new QPushButton(icon("reroll"), tr("New level"))),
      send_(new QPushButton(icon("levels"), tr("Send to Levels"))), verdict_(mutedLabel()) {
    view_->setObjectName("playView");
    play_->setObjectName("play");
    watch_->setObjectName("watch");
    watch_->setToolTip(tr("Watch the inputs that the search found for this level"));
    resample_->setObjectName("newLevel");
    send_->setObjectName("sendLevel");
    send_->setAccessibleName(send_->text());
    send_->setToolTip(tr("Open this level in the Levels pane, to rate and edit it"));
    verdict_->setObjectName("verdict");
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(8, 4, 8, 4);
    tools->setSpacing(6);
    tools->addWidget(play_);
    tools->addWidget(watch_);
    tools->addWidget(verdict_, 1);
    tools->addStretch();
    tools->addWidget(resample_);
    tools->addWidget(send_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(tools);
    layout->addWidget(view_, 1);

    connect(play_, &QPushButton::clicked, this, [this] { view_->isPlaying() ? view_->stop() : view_->play(); });
    connect(watch_, &QPushButton::clicked, this, [this] { view_->play(trial_->route); });
    connect(resample_, &QPushButton::clicked, this, [this] {
        ++seed_;
        sample();
    });
    connect(send_, &QPushButton::clicked, this, [this] { Q_EMIT sendRequested(*game_, trial_->level); });
    connect(view_, &PlayView::playingChanged, this, &PlayPanel::refresh);
    connect(&worker_, &Worker::failed, view_, &PlayView::clear);
}

void PlayPanel::setGame(const SharedGraph& game, bool isAnother) {
    if (game == game_) {
        return;
    }
    const bool keepsLevel = !isAnother && trial_ && trial_->level.columns > 0 && shareLevelModel(*game, *game_);
    game_ = game;
    if (isAnother) {
        seed_ = 0;
        view_->clear(tr("Sampling a level…"));
    }
    if (keepsLevel) {
        view_->setLevel(game_, trial_->level);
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
                        view_->clear(toQt(trial_->verdict));
                    } else if (isNew) {
                        view_->setLevel(game_, trial_->level);
                    }
                    refresh();
                });
}

void PlayPanel::refresh() {
    const bool isPlaying = view_->isPlaying();
    const bool hasLevel = trial_ && trial_->level.columns > 0;
    play_->setText(isPlaying ? tr("Stop") : tr("Play"));
    play_->setIcon(icon(isPlaying ? "stop" : "play", currentTheme().onAccent));
    play_->setEnabled(isPlaying || (hasLevel && game_->player() != kNoNode));
    watch_->setEnabled(hasLevel && !trial_->route.empty());
    send_->setEnabled(hasLevel);
    for (QPushButton* button : {watch_, resample_, send_}) {
        button->setVisible(!isPlaying);
    }
    if (isPlaying) {
        verdict_->setText(view_->keyHelp());
    } else if (!trial_) {
        verdict_->setText(tr("Searching for a way through…"));
    } else {
        verdict_->setText((trial_->playable ? tr("Playable. ") : tr("Not playable. ")) + toQt(trial_->verdict));
    }
}

} // namespace triptych::games
