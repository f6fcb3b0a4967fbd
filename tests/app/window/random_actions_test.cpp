#include "core/games/graph/game_file.h"
#include "core/io/archive.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"
#include "tests/app/window/monkey.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "widgets/common/pane.h"
#include "widgets/common/strings.h"

#include <QAbstractItemView>
#include <QLabel>
#include <QScopeGuard>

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
    folder.write(kMarkup + ".csv", replaceAll(replaceAll(seed("card-table/seed"), "Mood", kMarkup), "1u", kMarkup));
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

/// Remembers what each document was when its history began.
class Beginnings : public QObject {
public:
    void notice(Document& document) {
        if (!contents_.contains(&document) && document.undoStack().count() == 0) {
            record(document);
            connect(&document, &Document::stateChanged, this, [this, &document] { record(document); });
            connect(&document, &QObject::destroyed, this, [this, gone = &document] { contents_.erase(gone); });
        }
    }

    /// Returns how many steps there were to undo.
    int checkUndoAndRedo() {
        int steps = 0;
        for (const auto& [document, first] : std::map(contents_)) {
            QUndoStack& history = document->undoStack();
            const int index = history.index();
            INFO(first.name << " after " << index << " steps");
            const std::string last = contentOf(*document, first.name);
            history.setIndex(0);
            CHECK((contentOf(*document, first.name) == first.bytes));
            history.setIndex(index);
            CHECK((contentOf(*document, first.name) == last));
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
        if (!name.ends_with(".game")) {
            return readFile(folder_ / name);
        }
        // The level in view is saved too, but looking at another is no edit.
        Archive entries = readZip(folder_ / name);
        Json session = Json::parse(entries.at("session.json"));
        session.erase("level");
        session.erase("level_seed");
        entries["session.json"] = session.dump();
        writeZip(folder_ / name, entries);
        return readFile(folder_ / name);
    }

    test::TempFolder folder_;
    std::map<Document*, Content> contents_;
};

int setting(const char* name, int usual) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

} // namespace

TEST_CASE("Thousands of random actions leave the window working, names as text, and every edit undoable") {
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
    int undone = 0;
    for (int round = 1; monkey.actionCount() < setting("TRIPTYCH_ACTIONS", 2000); ++round) {
        for (std::size_t pane = 0; pane < kPanes; ++pane) {
            std::ranges::for_each(window.pane(pane).documents(), [&](Document* each) { beginnings.notice(*each); });
        }
        monkey.act();
        if (round % 10 == 0) {
            collectMarkup(window, markup);
        }
        if (round % 250 == 0) {
            undone += beginnings.checkUndoAndRedo();
        }
    }
    CHECK(undone + beginnings.checkUndoAndRedo() > 0);
    CAPTURE(markup);
    CHECK(markup.empty());
}
