#include "widgets/levels/panels/suggestion_strip.h"

#include "core/levels/map/roles.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/panels/suggestion_card.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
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
            [this] {
                clear();
                Q_EMIT curveWanted();
            }),
        addCommand(
            scope,
            {"fillSelection", tr("Fill Selection"), {}, {}, tr("Suggests something to put in the selected area.")},
            [this] { fillSelection(); }),
        addCommand(scope,
                   {"makeBeatable", tr("Make Beatable"), {}, {}, tr("Suggests repairs that let the player through.")},
                   [this] { ask(MakeBeatable{}); }),
    };
    auto* buttons = new QHBoxLayout(buttons_);
    buttons->setContentsMargins(8, 6, 8, 8);
    buttons->setSpacing(5);
    for (QAction* request : requests_) {
        auto* button = new QPushButton(request->text());
        button->setObjectName(request->objectName() + "Button");
        button->setToolTip(request->toolTip());
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, request, &QAction::trigger);
        buttons->addWidget(button);
    }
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
    clear();
    return wasOpen;
}

void SuggestionStrip::ask(const Goal& goal) {
    clear();
    if (!analyst_->rater()) {
        say(tr("Suggestions need the rating model, which could not be loaded."));
        return;
    }
    say(tr("Trying edits, and playing each one…"));
    const Map& map = bench_->document().map();
    searching_.run(
        [map, request = Request{goal, map.lockedColumns, kSuggestions, seed_++},
         rater = analyst_->rater()](const Job& job) {
            return std::pair(suggest(map, request, *rater, job), rate(flatten(map), *rater, job).scores());
        },
        [this](auto found) { offer(std::move(found.first), found.second); });
}

void SuggestionStrip::fillSelection() {
    if (const std::optional<Area>& selection = bench_->document().selection()) {
        ask(FillArea{*selection});
    } else {
        clear();
        say(tr("First select the area to fill (R)."));
    }
}

void SuggestionStrip::clear() {
    searching_.cancel();
    for (SuggestionCard* card : findChildren<SuggestionCard*>()) {
        card->disconnect(this);
        card->setParent(nullptr);
        card->deleteLater(); // Its own click may be what changed the map.
    }
    canvas_->preview(nullptr);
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

void SuggestionStrip::offer(std::vector<Suggestion> suggestions, const Scores& before) {
    say(suggestions.empty()
            ? tr("No beatable change gets nearer that goal. Unlock some columns, or ask for something else.")
            : QString());
    if (!suggestions.empty()) {
        Q_EMIT bench_->hinted(tr("Point at a suggestion to preview it, and click to accept it. Each has been played "
                                 "through, and none touches locked columns. Esc closes them."));
    }
    for (Suggestion& suggestion : suggestions) {
        auto* card = new SuggestionCard(std::move(suggestion), before, *painter_);
        connect(card, &SuggestionCard::attended, this, [this, card](bool isAttended) {
            if (isAttended) {
                preview(*card);
            } else {
                canvas_->preview(nullptr);
            }
        });
        connect(card, &SuggestionCard::clicked, this, [this, card] {
            bench_->document().edit(tr("Accept Suggestion"), [&](Map& map) { map = card->suggestion().map; });
            canvas_->setFocus();
        });
        cards_->addWidget(card);
    }
}

void SuggestionStrip::preview(const SuggestionCard& card) {
    const QRectF visible = canvas_->visibleCells();
    const Area pictured = card.pictured();
    if (std::ranges::any_of(card.suggestion().changed, [&](Cell cell) {
            return pictured.contains(cell) && !visible.contains(QPointF(cell.x + 0.5, cell.y + 0.5));
        })) {
        canvas_->centreOn(MapPainter::boxOf(pictured, {1, 1}).center());
    }
    canvas_->preview(&card.suggestion());
}

} // namespace triptych::levels
