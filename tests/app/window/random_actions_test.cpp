#include "core/common/system.h"
#include "core/games/graph/game_file.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "core/io/text.h"
#include "tests/app/window/monkey.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "widgets/common/pane.h"
#include "widgets/common/strings.h"
#include "widgets/games/library/game_document.h"

#include <QAbstractItemView>
#include <QLabel>
#include <QScopeGuard>
#include <fmt/ranges.h>

using namespace triptych;

namespace {

constexpr std::size_t kPanes = 3;
const std::string kMarkup = "<h1>Big";

/// Files of every pane, with markup wherever a name can stand.
void writeSamples(const test::TempFolder& folder) {
    const auto seed = [](const char* name) { return readFile(test::fixturePath("fuzz/corpus") / name); };
    folder.write(kMarkup + ".tmx", replaceAll(seed("tmx/seed-finite"), " name=\"", " name=\"&lt;h1>Big "));
    folder.write("infinite.tmx", seed("tmx/seed-infinite"));
    folder.write("rooms.ldtk", replaceAll(seed("ldtk/seed"), "identifier\":\"", "identifier\":\"" + kMarkup));
    folder.write("meadow.txt", readFile(resourcePath("examples/levels/meadow.txt")));
    folder.write(kMarkup + ".cardset", replaceAll(readFile(test::fixturePath("core/cards/version-1.cardset")),
                                                  "name\": \"", "name\": \"" + kMarkup));
    folder.write(kMarkup + ".csv", replaceAll(replaceAll(seed("table/seed-cards"), "Mood", kMarkup), "1u", kMarkup));
    folder.write(kMarkup + " damaged.game", "PK");
    games::GameGraph game = *games::loadNamed("platformer").graph;
    game.name = game.credit = kMarkup;
    game.report = {kMarkup};
    for (games::Node& node : game.nodes) {
        node.name = kMarkup + node.name;
    }
    games::saveGame(folder / "marked.game", games::Game::from(game));
}

/// Where Qt would draw the users' markup as markup.
void collectMarkup(const QWidget& top, std::set<std::string>& found) {
    const auto check = [&](const QWidget& widget, const QString& text) {
        if (text.contains(toQt(kMarkup))) {
            found.insert(fmt::format("{}: {}", widget.metaObject()->className(), text.toStdString()));
        }
    };
    for (const QWidget* widget : top.findChildren<QWidget*>()) {
        check(*widget, widget->toolTip());
        if (const auto* label = qobject_cast<const QLabel*>(widget); label && label->textFormat() != Qt::PlainText) {
            check(*label, label->text());
        } else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model()) {
            for (int row = 0; row < std::min(view->model()->rowCount(), 20); ++row) {
                check(*view, view->model()->index(row, 0).data(Qt::ToolTipRole).toString());
            }
        }
    }
}

/// A failure shows only where the two part.
void checkSame(std::string_view found, std::string_view expected) {
    const auto same = std::ranges::mismatch(found, expected).in1 - found.begin();
    const auto from = static_cast<std::size_t>(std::max<std::ptrdiff_t>(same - 100, 0));
    CHECK(found.substr(from, 300) == expected.substr(from, 300));
}

/// Remembers what each document was when its history began.
class Beginnings : public QObject {
public:
    void notice(Document& document) {
        if (!contents_.contains(&document) && document.undoStack().count() == 0) {
            record(document);
            connect(&document, &Document::stateChanged, this, [this, &document] { record(document); });
            connect(&document, &QObject::destroyed, this, [this, gone = &document] { contents_.erase(gone); });
            if (auto* game = qobject_cast<games::GameDocument*>(&document)) {
                // The level in view is saved too, and changes without an edit.
                const auto stateOf = [game] { return std::pair(game->game().graph, game->isProposal()); };
                connect(&game->playtest(), &games::Playtest::changed, this, [=, this, first = stateOf()] {
                    if (game->undoStack().index() == 0 && stateOf() == first) {
                        Content& content = contents_.at(game);
                        content.bytes = contentOf(*game, content.name);
                    }
                });
            }
        }
    }

    /// Returns how many steps there were to undo.
    int checkUndoAndRedo() {
        int steps = 0;
        for (const auto& [document, first] : std::map(contents_)) {
            QUndoStack& history = document->undoStack();
            const int index = history.index();
            if (index == 0) {
                continue;
            }
            INFO(first.name << " after " << index << " steps");
            const std::string last = contentOf(*document, first.name);
            history.setIndex(0);
            checkSame(contentOf(*document, first.name), first.bytes);
            history.setIndex(index);
            checkSame(contentOf(*document, first.name), last);
            steps += index;
        }
        return steps;
    }

private:
    struct Content {
        std::string name;
        std::string bytes;
    };

    void record(Document& document) {
        if (document.undoStack().count() == 0) {
            const std::string name = document.displayName().toStdString();
            contents_[&document] = {name, contentOf(document, name)};
        }
    }

    std::string contentOf(Document& document, const std::string& name) const {
        document.writer()(folder_ / name);
        return readFile(folder_ / name);
    }

    test::TempFolder folder_;
    std::map<Document*, Content> contents_;
};

int setting(const char* name, int usual) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

/// Memory may grow while each part is first used, and so the first quarter of a run is left out.
void checkThatMemoryStaysFlat(const std::vector<std::size_t>& peakMegabytes) {
    constexpr std::size_t kFewestToJudge = 20;
    fmt::println("Peak megabytes in each stretch: {}", fmt::join(peakMegabytes, " "));
    if (const std::size_t quarter = peakMegabytes.size() / 4; peakMegabytes.size() >= kFewestToJudge) {
        const auto mostOf = [&](std::size_t nth) {
            return std::ranges::max(std::span(peakMegabytes).subspan(nth * quarter, quarter));
        };
        CHECK(mostOf(3) < 1.2 * mostOf(1));
    }
}

/// Without a `home` pane, the monkey goes where it likes.
void actAtRandom(std::optional<std::size_t> home) {
    constexpr int kStretch = 250;
    const test::TempFolder folder;
    writeSamples(folder);
    const auto back = qScopeGuard([usual = std::filesystem::current_path()] { current_path(usual); });
    current_path(folder.path());
    MainWindow window(studioPanes(Device::Cpu));
    test::showAndActivate(window);

    std::set<std::string> markup;
    Beginnings beginnings;
    test::Monkey monkey(window, folder.path(), toQt(kMarkup), setting("TRIPTYCH_SEED", 1));
    monkey.inspectDialog = [&](const QWidget& dialog) { collectMarkup(dialog, markup); };
    std::vector<std::size_t> peakMegabytes;
    int undone = 0;
    for (int round = 1; monkey.actionCount() < setting("TRIPTYCH_ACTIONS", 2000); ++round) {
        if (home && &window.activePane() != &window.pane(*home)) {
            window.showPane(*home);
        }
        for (std::size_t pane = 0; pane < kPanes; ++pane) {
            std::ranges::for_each(window.pane(pane).documents(), [&](Document* each) { beginnings.notice(*each); });
        }
        monkey.act();
        if (round % 10 == 0) {
            collectMarkup(window, markup);
            undone += round % 50 == 0 ? beginnings.checkUndoAndRedo() : 0;
        }
        while (monkey.actionCount() / kStretch > std::ssize(peakMegabytes)) {
            peakMegabytes.push_back(os::peakBytes() >> 20U);
            os::resetPeakBytes();
        }
    }
    undone += beginnings.checkUndoAndRedo();
    fmt::println("{} actions; {} steps undone and done again", monkey.actionCount(), undone);
    CHECK(undone > 0);
    CAPTURE(markup);
    CHECK(markup.empty());
    checkThatMemoryStaysFlat(peakMegabytes);
}

} // namespace

TEST_CASE("Levels bears random actions, with names as text and every edit undoable") {
    actAtRandom(0);
}

TEST_CASE("Cards bears random actions, with names as text and every edit undoable") {
    actAtRandom(1);
}

TEST_CASE("Games bears random actions, with names as text and every edit undoable") {
    actAtRandom(2);
}

TEST_CASE("The whole window bears random actions, from pane to pane") {
    actAtRandom(std::nullopt);
}
