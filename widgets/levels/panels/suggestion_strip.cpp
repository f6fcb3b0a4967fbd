#include "widgets/levels/panels/suggestion_strip.h"

#include "core/levels/map/roles.h"
#include "core/levels/rating/judgement.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/panels/suggestion_card.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

namespace triptych::levels {
namespace {

constexpr int kSuggestions = 4;
constexpr float kStep = 1;
constexpr int kShelfHeight = 104;

} // namespace

SuggestionStrip::SuggestionStrip(Workbench& bench, const Analyst& analyst, LevelCanvas& canvas, MapPainter& painter,
                                 QWidget& scope)
    : bench_(&bench), analyst_(&analyst), canvas_(&canvas), painter_(&painter), buttons_(new QWidget),
      shelf_(new QWidget), cards_(new QHBoxLayout(shelf_)), status_(mutedLabel()) {
    const auto shift = [this](Aspect aspect, float change) { return [=, this] { ask(ShiftScore{aspect, change}); }; };
    requests_ = {
        addCommand(scope,
                   {"harder", tr("Harder"), {tr("Alt+Up")}, {}, tr("Suggests edits that add a point of difficulty.")},
                   shift(Aspect::Difficulty, kStep)),
        addCommand(
            scope,
            {"easier", tr("Easier"), {tr("Alt+Down")}, {}, tr("Suggests edits that take a point of difficulty away.")},
            shift(Aspect::Difficulty, -kStep)),
        addCommand(scope,
                   {"moreFun", tr("More Fun"), {}, {}, tr("Suggests edits that raise Fun at the same difficulty.")},
                   shift(Aspect::Fun, kStep)),
        addCommand(scope,
                   {"betterLooking",
                    tr("Better Looking"),
                    {},
                    {},
                    tr("Suggests edits that raise Aesthetics at the same difficulty.")},
                   shift(Aspect::Aesthetics, kStep)),
        addCommand(
            scope,
            {"followCurve", tr("Draw a Curve"), {}, {}, tr("Draw the difficulty that you want along the level.")},
            [this] { askForCurve(); }),
        fill_ = addCommand(scope,
                           {"fillSelection",
                            tr("Fill Selection"),
                            {},
                            {},
                            tr("Builds the selected area anew, in the manner of your levels.")},
                           [this] { withSelection([this](Area area) { Q_EMIT fillWanted(area); }); }),
        addCommand(scope,
                   {"makeBeatable", tr("Make Beatable"), {}, {}, tr("Suggests repairs that let the player through.")},
                   [this] { ask(MakeBeatable{}); }),
    };
    fill_->setIconText(tr("Fill"));
    auto* buttons = new QHBoxLayout(buttons_);
    buttons->setContentsMargins(8, 6, 8, 8);
    buttons->setSpacing(5);
    // Short, so that the row fits beside the roles at 1280 pixels.
    scope.findChild<QAction*>("followCurve")->setIconText(tr("Curve"));
    scope.findChild<QAction*>("makeBeatable")->setIconText(tr("Repair"));
    for (QAction* request : requests_) {
        auto* button = new QPushButton(request->iconText());
        button->setObjectName(request->objectName() + "Button");
        button->setToolTip(request->toolTip());
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, request, &QAction::trigger);
        buttons->addWidget(button);
    }
    requests_.append(addCommand(
        scope,
        {"furnishSelection", tr("Furnish Selection"), {}, {}, tr("Adds to the selected area, and takes nothing away.")},
        [this] { withSelection([this](Area area) { ask(FillArea{area}); }); }));
    status_->setObjectName("suggestionStatus");
    status_->setAlignment(Qt::AlignCenter);
    status_->setWordWrap(true);
    cards_->addWidget(status_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(shelf_); // It opens upward, so the buttons stay under the mouse.
    layout->addWidget(buttons_);
    cards_->setContentsMargins(8, 6, 8, 2);
    shelf_->setFixedHeight(kShelfHeight + 8);
    connect(&searching_, &Worker::failed, this, &SuggestionStrip::say);
    connect(&taste_, &OwnTaste::failed, &bench, &Workbench::hinted);
    scope.installEventFilter(this);
    canvas.installEventFilter(this);
    clear();
}

bool SuggestionStrip::eventFilter(QObject* /*watched*/, QEvent* event) {
    // During a drag, Esc is the drag's.
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape ||
        QGuiApplication::mouseButtons() != Qt::NoButton || !isVisible()) {
        return false;
    }
    const bool wasOpen = shelf_->isVisible();
    canvas_->setFocus();
    passOver();
    return wasOpen;
}

void SuggestionStrip::addMenuButton(QMenu& menu) {
    auto* button = new QPushButton(menu.title().remove('&'));
    button->setObjectName("generateButton");
    button->setToolTip(tr("Levels, and parts of one, in the manner of your own."));
    button->setFocusPolicy(Qt::TabFocus);
    button->setMenu(&menu);
    buttons_->layout()->addWidget(button);
}

void SuggestionStrip::ask(const Goal& goal) {
    search(tr("Trying edits, and playing each one…"),
           [goal, map = bench_->document().map()](Request request, const LevelRater& rater, const Job& job) {
               request.goal = goal;
               return Offer{suggest(map, request, rater, job)};
           });
}

void SuggestionStrip::askForCurve() {
    passOver();
    Q_EMIT curveWanted();
}

void SuggestionStrip::search(const QString& status, Search work, Taker take) {
    passOver();
    if (!analyst_->rater()) {
        say(tr("Suggestions need the rating model, which could not be loaded."));
        return;
    }
    say(status);
    const Map& map = bench_->document().map();
    const Request request{.lockedColumns = map.lockedColumns,
                          .count = kSuggestions,
                          .seed = seed_++,
                          .taste = taste_.taste(),
                          .playtest = {.skill = analyst_->skill(), .runs = kGaugeRuns}};
    searching_.run(
        [=, work = std::move(work), rater = analyst_->rater(), player = analyst_->player()](const Job& job) {
            Request whole = request;
            whole.player = player.get();
            return std::pair(work(std::move(whole), *rater, job), rate(flatten(map), *rater, job).scores());
        },
        [this, take = std::move(take)](auto found) { offer(std::move(found.first), found.second, take); });
}

void SuggestionStrip::withSelection(const std::function<void(Area)>& use) {
    if (const std::optional<Area>& selection = bench_->document().selection()) {
        use(*selection);
    } else {
        clear();
        say(tr("First select the area to fill (R)."));
    }
}

void SuggestionStrip::remove(SuggestionCard& card) {
    card.disconnect(this);
    card.hide(); // Or one that was about to be shown would open as a window.
    card.setParent(nullptr);
    card.deleteLater(); // Its own click may be why it goes.
    canvas_->preview(nullptr);
}

void SuggestionStrip::passOver() {
    for (const SuggestionCard* card : findChildren<SuggestionCard*>()) {
        taste_.learn(card->suggestion().impression, Reaction::PassedOver);
    }
    clear();
}

void SuggestionStrip::clear() {
    searching_.cancel();
    for (SuggestionCard* card : findChildren<SuggestionCard*>()) {
        remove(*card);
    }
    status_->clear();
    // Closing the shelf resizes the canvas, which must not happen under a stroke.
    if (QGuiApplication::mouseButtons() == Qt::NoButton) {
        shelf_->hide();
    }
    Q_EMIT cleared();
}

void SuggestionStrip::say(const QString& text) {
    status_->setText(text);
    status_->setVisible(!text.isEmpty());
    shelf_->show();
}

void SuggestionStrip::offer(Offer found, const Scores& before, const Taker& take) {
    const QString advice = bench_->document().map().lockedColumns.empty()
                               ? tr("Ask for something else.")
                               : tr("Unlock some columns, or ask for something else.");
    say(found.suggestions.empty() ? tr("No beatable change gets nearer that goal. ") + advice : QString());
    if (!found.suggestions.empty()) {
        const QString usual = tr("Each has been played through, and none touches locked columns. Esc closes them.");
        Q_EMIT bench_->hinted(tr("Point at a suggestion to preview it, and click to accept it. ") +
                              (found.note.isEmpty() ? usual : found.note));
    }
    for (Suggestion& suggestion : found.suggestions) {
        auto* card = new SuggestionCard(std::move(suggestion), before, *painter_);
        connect(card, &SuggestionCard::attended, this, [this, card](bool isAttended) {
            if (isAttended) {
                preview(*card);
            } else {
                canvas_->preview(nullptr);
            }
        });
        connect(card, &SuggestionCard::clicked, this, [this, card, take] { accept(*card, take); });
        connect(card, &SuggestionCard::rejected, this, [this, card] {
            taste_.learn(card->suggestion().impression, Reaction::Rejected);
            remove(*card);
            canvas_->setFocus();
            if (findChild<SuggestionCard*>() == nullptr) {
                clear();
            }
        });
        cards_->addWidget(card);
    }
}

void SuggestionStrip::accept(SuggestionCard& card, const Taker& take) {
    const Suggestion& suggestion = card.suggestion();
    const QPointF sight = canvas_->visibleCells().center(); // It may lie beyond the level as it is.
    remove(card);
    passOver();
    Q_EMIT bench_->hinted({});
    if (take) {
        taste_.learn(suggestion.impression, Reaction::Accepted);
        take(suggestion.map);
    } else {
        QUndoStack& history = bench_->document().undoStack();
        history.beginMacro(tr("Accept Suggestion"));
        bench_->document().edit({}, [&](Map& map) { map = suggestion.map; });
        history.push(taste_.acceptanceOf(suggestion.impression));
        history.endMacro();
        QTimer::singleShot(0, this, [this, sight] { canvas_->centreOn(sight); }); // Once the shelf has closed.
    }
    canvas_->setFocus();
}

void SuggestionStrip::preview(const SuggestionCard& card) {
    canvas_->preview(&card.suggestion()); // First, as it may be larger than the level.
    const QRectF visible = canvas_->visibleCells();
    const Area pictured = card.pictured();
    if (std::ranges::any_of(card.suggestion().changed, [&](Cell cell) {
            return pictured.contains(cell) && !visible.contains(QPointF(cell.x + 0.5, cell.y + 0.5));
        })) {
        canvas_->centreOn(MapPainter::boxOf(pictured, {1, 1}).center());
    }
}

} // namespace triptych::levels
