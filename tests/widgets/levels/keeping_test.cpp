#include "core/io/files.h"
#include "core/levels/map/editing.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/panels/suggestion_card.h"

#include <QSignalSpy>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// Both levels of an LDtk project, open in tabs.
struct TwoLevels : Studio {
    LevelDocument& open(const std::string& part) {
        if (!exists(file)) {
            copy(test::fixturePath("core/levels/fixtures"), folder.path(), std::filesystem::copy_options::recursive);
        }
        pane.openPart(file, part);
        return pane.document();
    }
    static void dig(LevelDocument& level, int column) {
        level.edit("Dig", [&](Map& map) { paint(map, 0, {column, 1}, 0); });
    }
    static void correct(LevelDocument& level, const std::string& key) {
        level.correctRoles("Correct", {{key, "coin"}});
    }
    static bool isSavedIn(const std::filesystem::path& project, const LevelDocument& level) {
        return !level.isModified() && flatten(openMap(project, {.part = level.part()}).map) == flatten(level.map());
    }

    test::TempFolder folder;
    std::filesystem::path file = folder / "keep.ldtk";
    LevelDocument& yard = open("Yard");
    LevelDocument& tower = open("Tower");
};

} // namespace

TEST_CASE_METHOD(TwoLevels, "The open levels of an LDtk project are saved as one, with each other's corrections") {
    const QSignalSpy notices(&yard, &Document::noticed);
    dig(yard, 3);
    correct(yard, "object:Lever");
    dig(tower, 2);
    correct(tower, "object:Bat");
    tower.edit("Move", [](Map& map) { map.layers[1].objects[0].position.x += 16; }); // This rewrites the project.
    yard.undoStack().undo();
    yard.undoStack().undo();
    CHECK(tower.map().roles.size() == 1);
    yard.undoStack().redo();
    yard.undoStack().redo();

    tower.saveAs(file);
    QTest::qWait(400);
    CHECK(notices.isEmpty());
    CHECK_FALSE(yard.changedOnDisk());
    CHECK(openMap(file).map.roles.size() == 2);
    CHECK((isSavedIn(file, yard) && isSavedIn(file, tower)));

    dig(tower, 1);
    yard.saveAs(folder / "other/fort.ldtk");
    CHECK(tower.path() == yard.path());
    CHECK((isSavedIn(yard.path(), yard) && isSavedIn(yard.path(), tower)));
    CHECK_FALSE(isSavedIn(file, tower));
}

TEST_CASE_METHOD(TwoLevels, "A change to a level's own file is followed, and costs no other level its corrections") {
    dig(yard, 3);
    correct(yard, "object:Lever");
    Map theirs = openMap(file, {.part = "Tower"}).map;
    paint(theirs, 0, {2, 1}, 0);
    saveMap(theirs, file);
    last_write_time(folder / "keep/Tower.ldtkl", last_write_time(file) + std::chrono::hours(1));
    CHECK(test::eventually([&] { return flatten(tower.map()) == flatten(theirs); }));
    CHECK(yard.map().roles.contains("object:Lever"));
    CHECK_FALSE(yard.changedOnDisk());
}

TEST_CASE_METHOD(TwoLevels, "A recovered LDtk level can be saved under another name at once") {
    dig(tower, 2);
    const Level edited = flatten(tower.map());
    const auto copy = folder / "recovery/work/keep.ldtk";
    tower.writer()(copy);
    pane.openPart(copy, "Tower");
    LevelDocument& recovered = pane.document();
    recovered.restoreOrigin(tower.origin());
    remove_all(folder / "recovery");
    recovered.saveAs(folder / "other/fort.ldtk");
    CHECK(flatten(openMap(folder / "other/fort.ldtk", {.part = "Tower"}).map) == edited);
    CHECK(isSavedIn(folder / "other/fort.ldtk", yard));
}

TEST_CASE_METHOD(Studio, "The suggestion buttons stay where they are, and Esc closes the suggestions") {
    const auto& button = test::child<QWidget>(pane, "harderButton");
    const QPoint before = button.mapTo(&pane, QPoint());
    const int height = canvas.height();
    press("harderButton");
    REQUIRE(test::eventually([&] { return pane.findChild<SuggestionCard*>() != nullptr && canvas.height() < height; }));
    CHECK(button.mapTo(&pane, QPoint()) == before);
    pane.findChild<SuggestionCard*>()->setFocus();
    key(Qt::Key_Escape);
    CHECK(pane.findChild<SuggestionCard*>() == nullptr);
    CHECK(test::eventually([&] { return canvas.height() == height; }));
    CHECK_FALSE(pane.document().isModified());
}

TEST_CASE("A suggestion deletes a designer's object only to make the level easier, and then says so") {
    Map map = mapFromLevel(test::flatLevel(36));
    for (int column = 8; column < 32; column += 3) {
        placePiece(map, {column, 13}, "walker");
        map.layers[1].objects.back().name = "acorn";
    }
    const auto rater = levelModels(Device::Cpu).loadRater({});
    const auto suggestionsFor = [&](float change) {
        const auto found = suggest(map, {.goal = ShiftScore{Aspect::Difficulty, change}, .count = 3}, *rater);
        REQUIRE_FALSE(found.empty());
        return found;
    };
    for (const Suggestion& harder : suggestionsFor(2)) {
        CHECK(harder.map.layers[1].objects == map.layers[1].objects);
    }
    for (const Suggestion& easier : suggestionsFor(-2)) {
        const std::size_t deleted = map.layers[1].objects.size() - easier.map.layers[1].objects.size();
        CHECK(easier.summary.starts_with("Deletes acorn" + (deleted > 1 ? " ×" + std::to_string(deleted) : "") + " ("));
    }
}

TEST_CASE("A suggestion for an LDtk level adds only what its project has") {
    Map map = mapFromLevel(test::flatLevel(36));
    map.source = openMap(test::fixturePath("core/levels/fixtures/keep.ldtk")).map.source;
    auto catalog = *map.catalog;
    std::erase_if(catalog, [](const auto& entry) { return isEnemy(*entry.second.role); });
    map.catalog = std::make_shared<const TileCatalog>(catalog);
    std::set<std::string> added;
    for (const Suggestion& harder : suggest(map, {.goal = ShiftScore{Aspect::Difficulty, 3}, .count = 4},
                                            *levelModels(Device::Cpu).loadRater({}))) {
        std::ranges::transform(harder.map.layers.back().objects, std::inserter(added, added.end()), &MapObject::type);
    }
    CHECK(added == std::set<std::string>{"walker"});
}
