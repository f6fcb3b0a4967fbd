#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "widgets/common/document.h"
#include <triptych/error.h>

using namespace triptych;

namespace {

class Note : public Document {
public:
    Note() : Document("Untitled.txt") { undoStack().push(new QUndoCommand("edit")); }

    Writer writer() const override {
        return [](const std::filesystem::path& file) {
            writeFileAtomically(file, "note");
            return QString();
        };
    }
};

} // namespace

TEST_CASE("Saving names a document and marks it clean") {
    const test::TempFolder folder;
    Note note;
    CHECK(note.isModified());
    note.saveAs(folder / "a.txt");
    CHECK(note.displayName() == "a.txt");
    CHECK_FALSE(note.isModified());
    note.undoStack().undo();
    CHECK(note.isModified());
}

TEST_CASE("A failed save leaves the document unsaved") {
    const test::TempFolder folder;
    Note note;
    CHECK_THROWS_AS(note.saveAs(folder.write("file", "") / "a.txt"), Error);
    CHECK(note.isModified());
    CHECK(note.path().empty());
}

TEST_CASE("A document notices another program's write") {
    const test::TempFolder folder;
    Note note;
    note.saveAs(folder / "a.txt");
    CHECK_FALSE(note.changedOnDisk());
    last_write_time(note.path(), last_write_time(note.path()) + std::chrono::seconds(1));
    CHECK(note.changedOnDisk());
}
