// The part of GamesPane that runs searches and holds their proposals.
#include "core/common/mapped.h"
#include "core/exchange/exchange.h"
#include "widgets/common/dialogs.h"
#include "widgets/games/blend/blend_panel.h"
#include "widgets/games/blend/proposal_bar.h"
#include "widgets/games/blend/search_panel.h"
#include "widgets/games/games_pane.h"
#include "widgets/games/graph/graph_browser.h"
#include "widgets/games/library/library_list.h"
#include "widgets/games/play/play_panel.h"

#include <QTabWidget>

namespace triptych::games {
namespace {

constexpr int kGallerySize = 4;

} // namespace

void GamesPane::connectSearch() {
    connect(blending_, &BlendPanel::expandRequested, this, [this] { search(nullptr); });
    connect(blending_, &BlendPanel::searchAgainRequested, this, [this] { search(current_); });
    connect(blending_, &BlendPanel::stopRequested, &runner_, &ExpansionRunner::stop);
    connect(searchPanel_, &SearchPanel::stepChosen, this, [this](int step) {
        current_->goToStep(step);
        browser_->canvas().select(current_->search()->path[step].changed);
    });
    connect(&runner_, &ExpansionRunner::progressed, this, &GamesPane::refreshSearch);
    connect(&runner_, &ExpansionRunner::found, this, &GamesPane::takeResult);
    connect(&runner_, &ExpansionRunner::failed, this,
            [this](const QString& why) { showProblem(this, tr("The games could not be blended."), why); });
}

void GamesPane::refreshSearch() {
    blending_->setSearching(runner_.isRunning());
    if (runner_.isRunning() && awaitsFirstResult_) {
        searchPanel_->showRunning(runner_.pathSoFar());
    } else {
        searchPanel_->showRecord(current_->search(), current_->searchStep());
    }
}

void GamesPane::search(GameDocument* continued) {
    const BlendPanel::Goal goal = blending_->goal();
    ExpansionRequest request{.goal = goal.game, .given = goal.given, .taste = blending_->taste(), .seed = nextSeed_};
    if (goal.isOpenLevel && !attempt(this, tr("The open level cannot be a goal."), [&] {
            request.goal = std::make_shared<const GameGraph>(goalFromLevel(exchange_.openLevel()));
        })) {
        return;
    }
    for (const GameDocument* source : library_->ticked()) {
        request.sources.push_back(source->game().graph);
    }
    continued_.reset();
    if (continued != nullptr) {
        continued_ = continued;
        request.start = *continued->game().recipe;
    }
    asked_ = {.goal = goal.isOpenLevel ? tr("the level that was open").toStdString() : goalInWords(request),
              .taste = request.taste};
    nextSeed_ += kGallerySize;
    awaitsFirstResult_ = true;
    below_->setCurrentWidget(searchPanel_);
    runner_.start(request, continued != nullptr ? 1 : kGallerySize);
}

void GamesPane::takeResult(const Expansion& result, std::uint64_t seed) {
    const std::vector<SearchStep>& path = result.path;
    SearchRecord record{seed, asked_.goal, asked_.taste, path};
    const bool isFirst = std::exchange(awaitsFirstResult_, false);
    if (continued_) {
        if (*continued_ && path.size() > 1) {
            (*continued_)->continueSearch(std::move(record));
        }
        Q_EMIT message(path.size() > 1 ? tr("The search took %1 more steps.").arg(path.size() - 1)
                                       : tr("The search found nothing better nearby."));
        return;
    }
    const auto taken = mapped(
        documents_, [isFirst](const auto& other) { return isFirst && other->isProposal() ? "" : other->graph().name; });
    GameDocument& proposal = adopt(std::make_unique<GameDocument>(std::move(record), taken));
    result.graph.nodes.empty() ? proposal.playtest().start()
                               : proposal.playtest().startFrom(result.trial, result.appraisal);
    if (isFirst) {
        proposals_->clear();
        switchTo(proposal);
        std::erase_if(documents_, [&](const auto& old) { return old->isProposal() && old.get() != &proposal; });
        below_->setCurrentWidget(play_);
    }
    proposals_->add(proposal);
    proposals_->setCurrent(*current_);
}

void GamesPane::dropProposals() {
    if (current_->isProposal()) {
        switchTo(*static_cast<GameDocument*>(documents().first()));
    }
    proposals_->clear();
    std::erase_if(documents_, [](const auto& document) { return document->isProposal(); });
}

} // namespace triptych::games
