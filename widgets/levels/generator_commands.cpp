#include "widgets/levels/generator_commands.h"

#include "core/common/mapped.h"
#include "core/levels/generate/generator.h"
#include "core/levels/project/listing.h"
#include "widgets/common/strings.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/commands.h"
#include <triptych/error.h>

#include <QActionGroup>
#include <QFileDialog>
#include <QMenu>
#include <fmt/ranges.h>

namespace triptych::levels {
namespace {

constexpr float kStep = 1;
constexpr std::size_t kMostNamedSources = 3;

bool isSameLevel(const Map& first, const Map& second) {
    return first.source == second.source || (!first.source->path.empty() && first.source->path == second.source->path &&
                                             first.source->part == second.source->part);
}

/// Adds the levels of some files that are not among the examples yet. Throws Error.
void addLevelsOf(std::span<const std::filesystem::path> files, std::vector<Map>& examples, const Job& job) {
    for (const std::filesystem::path& file : files) {
        for (const ListedLevel& listed : listLevels(file).levels) {
            job.throwIfCancelled();
            if (Map map = openMap(listed.file, {.part = listed.part}).map; !isSameLevel(map, examples.front())) {
                examples.push_back(std::move(map));
            }
        }
    }
}

QString noteOn(const Generator& generator) {
    const std::vector<std::string> sources = generator.sources();
    const QString names = sources.size() > kMostNamedSources ? GeneratorCommands::tr("%1 levels").arg(sources.size())
                                                             : toQt(fmt::to_string(fmt::join(sources, ", ")));
    return GeneratorCommands::tr("Learned from %1. ").arg(names) +
           toQt(fmt::to_string(fmt::join(generator.notes(), " ")));
}

} // namespace

GeneratorCommands::GeneratorCommands(Workbench& bench, const LevelCanvas& canvas, SuggestionStrip& strip,
                                     std::function<std::vector<Map>()> openLevels, QWidget& scope)
    : QObject(&scope), bench_(&bench), canvas_(&canvas), strip_(&strip), openLevels_(std::move(openLevels)),
      scope_(&scope), menu_(new QMenu(tr("&Generate"), &scope)), sources_(new QActionGroup(this)) {
    menu_->setToolTipsVisible(true);
    menu_->addActions({
        addCommand(
            scope,
            {"continueLevel",
             tr("&Continue from Here"),
             {tr("Alt+Right")},
             {},
             tr("Goes on from the selection or the mouse pointer, or else from the end of what you have built.")},
            [this] { continueLevel(); }),
        strip.fillRequest(),
        addCommand(scope,
                   {"rebuildAlongCurve",
                    tr("Rebuild Along a Cur&ve"),
                    {},
                    {},
                    tr("Draw a difficulty curve, and the columns under it are built anew to follow it.")},
                   [this] {
                       strip_->askForCurve();
                       awaitsCurve_ = true;
                   }),
        addCommand(
            scope,
            {"newLevelLike", tr("&New Level Like This"), {}, {}, tr("Proposes whole levels. Locked columns stay.")},
            [this] { generate(NewLevel{}, steering_); }),
    });
    menu_->addSeparator();
    addSourceMenu();
    addSteeringMenu();
    addTasteCommands();
    strip.addMenuButton(*menu_);
    connect(&strip, &SuggestionStrip::fillWanted, this, [this](Area area) { generate(Refill{area}, steering_); });
    connect(&strip, &SuggestionStrip::cleared, this, [this] { awaitsCurve_ = false; });
}

void GeneratorCommands::addSourceMenu() {
    sources_->addAction(
        addCommand(*scope_, {"learnFromThis", tr("&This Level Alone")}, [this] { source_ = Source::ThisLevel; }));
    sources_->addAction(
        addCommand(*scope_, {"learnFromOpen", tr("All &Open Levels")}, [this] { source_ = Source::OpenLevels; }));
    sources_->addAction(
        addCommand(*scope_, {"learnFromFiles", tr("This Level and Some &Files…")}, [this] { chooseFiles(); }));
    for (QAction* choice : sources_->actions()) {
        choice->setCheckable(true);
    }
    sources_->actions().at(std::to_underlying(source_))->setChecked(true);
    menu_->addMenu(tr("&Learn From"))->addActions(sources_->actions());
}

void GeneratorCommands::addSteeringMenu() {
    auto* choices = new QActionGroup(this);
    const auto add = [&](const char* name, const QString& text, const std::optional<Goal>& goal) {
        choices->addAction(addCommand(*scope_, {name, text}, [this, goal] { steering_ = goal; }))->setCheckable(true);
    };
    add("steerNowhere", tr("&Like the Examples"), {});
    add("steerHarder", tr("&Harder"), ShiftScore{Aspect::Difficulty, kStep});
    add("steerEasier", tr("&Easier"), ShiftScore{Aspect::Difficulty, -kStep});
    add("steerToFun", tr("More &Fun"), ShiftScore{Aspect::Fun, kStep});
    add("steerToLooks", tr("&Better Looking"), ShiftScore{Aspect::Aesthetics, kStep});
    choices->actions().front()->setChecked(true);
    menu_->addMenu(tr("&Make It"))->addActions(choices->actions());
}

void GeneratorCommands::addTasteCommands() {
    OwnTaste& own = strip_->taste();
    menu_->addSeparator();
    QAction* shown = menu_->addAction(QString());
    QAction* forget = addCommand(*scope_,
                                 {"forgetTaste",
                                  tr("Forget My &Taste"),
                                  {},
                                  {},
                                  tr("Proposals lean toward what you accept, and away from what you reject or undo.")},
                                 [&own] { own.forget(); });
    shown->setObjectName("learnedTaste");
    shown->setEnabled(false);
    menu_->addAction(forget);
    connect(&own, &OwnTaste::changed, this, [&own, shown, forget] {
        const std::string summary = own.taste().summary();
        shown->setText(summary.empty() ? tr("Your taste: no clear leaning yet")
                                       : tr("Your taste: %1").arg(toQt(summary)));
        forget->setEnabled(own.taste().reactions > 0);
    });
    own.load();
}

void GeneratorCommands::chooseFiles() {
    const QStringList chosen = QFileDialog::getOpenFileNames(
        scope_, tr("Levels to Learn From"), toQt(bench_->document().path().parent_path().string()),
        tr("Levels and projects (*.tmx *.tmj *.json *.ldtk *.txt *.tiled-project *.world)"));
    if (!chosen.isEmpty()) {
        files_ = mapped(chosen, toPath);
        source_ = Source::Files;
    }
    sources_->actions().at(std::to_underlying(source_))->setChecked(true);
}

void GeneratorCommands::continueLevel() {
    const std::optional<Area>& selection = bench_->document().selection();
    generate(Continuation{selection ? selection->corner() : canvas_->hoveredCell()}, steering_);
}

void GeneratorCommands::followCurve(const FollowCurve& curve) {
    const auto& points = curve.difficulty;
    const auto first = std::ranges::find_if(points, &std::optional<float>::has_value);
    if (!awaitsCurve_ || first == points.end()) {
        strip_->ask(curve);
        return;
    }
    const auto last = std::ranges::find_last_if(points, &std::optional<float>::has_value).begin();
    generate(Refill{{static_cast<int>(first - points.begin()), 0, static_cast<int>(last - first) + 1,
                     bench_->document().map().height}},
             curve);
}

void GeneratorCommands::generate(const Task& task, std::optional<Goal> goal) {
    std::vector<Map> examples{bench_->document().map()};
    for (Map& other : source_ == Source::OpenLevels ? openLevels_() : std::vector<Map>()) {
        if (other != examples.front()) {
            examples.push_back(std::move(other));
        }
    }
    const auto files = source_ == Source::Files ? files_ : std::vector<std::filesystem::path>();
    const auto work = [=, goal = std::move(goal)](Request request, const LevelRater& rater, const Job& job) mutable {
        addLevelsOf(files, examples, job);
        requireSharedTiles(files.empty() ? std::span<const Map>() : examples);
        try {
            const Generator generator(examples, task, job);
            return Offer{generator.propose({goal, request.count, request.seed, request.taste}, rater, job),
                         noteOn(generator)};
        } catch (const Error& error) {
            const auto* refill = std::get_if<Refill>(&task);
            request.goal = FillArea{refill != nullptr ? refill->area : Area{}};
            std::vector<Suggestion> furnished =
                refill != nullptr ? suggest(examples.front(), request, rater, job) : std::vector<Suggestion>();
            if (furnished.empty()) {
                throw;
            }
            return Offer{std::move(furnished), tr("These use the standard moves. %1").arg(toQt(error.what()))};
        }
    };
    const bool isWhole = std::holds_alternative<NewLevel>(task);
    strip_->search(tr("Learning from your levels, and playing what comes of it…"), work,
                   isWhole ? [this](const Map& map) { Q_EMIT created(map); } : SuggestionStrip::Taker());
}

} // namespace triptych::levels
