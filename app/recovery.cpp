#include "app/recovery.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "widgets/common/posting.h"
#include "widgets/common/strings.h"
#include "widgets/common/worker.h"

#include <QDir>
#include <QUuid>

namespace triptych {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "triptych-recovery";
constexpr const char* kNote = "origin.json";
constexpr int kPauseMs = 2000;

QDir recoveryRoot() {
    return toQt(userDataPath("recovery").string());
}

void removeQuietly(const fs::path& folder) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

void writeNote(const fs::path& folder, const QString& pane, const Document::Origin& origin) {
    writeFileAtomically(folder / kNote, dumpJson({{"format", kFormat},
                                                  {"version", 1},
                                                  {"pane", pane.toStdString()},
                                                  {"name", origin.name.toStdString()},
                                                  {"file", origin.file.empty() ? "" : absolute(origin.file).string()},
                                                  {"part", origin.part},
                                                  {"writtenAt", origin.writtenAt.time_since_epoch().count()}}));
}

Recovery::Leftover readLeftover(const fs::path& folder) {
    const Json note = parseJson(readFile(folder / kNote), {folder / kNote});
    requireFormat(note, kFormat, 1, folder / kNote);
    const auto name = note.at("name").get<std::string>();
    if (!note.at("writtenAt").is_number_integer()) {
        throw Error({folder / kNote}, R"("writtenAt" should be a whole number)");
    }
    const fs::file_time_type writtenAt{fs::file_time_type::duration(note.at("writtenAt").get<std::int64_t>())};
    return {folder / "work" / fs::path(name).filename(),
            toQt(note.at("pane").get<std::string>()),
            {note.at("file").get<std::string>(), writtenAt, toQt(name), note.value("part", "")}};
}

} // namespace

Recovery::Recovery(QObject* parent)
    : QObject(parent), folder_(toPath(recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::Id128)))),
      lock_(toQt(folder_.string()) + ".lock"), queued_(std::async(std::launch::async, [] {})) {
    recoveryRoot().mkpath(".");
    lock_.tryLock();
    pause_.setSingleShot(true);
    pause_.setInterval(kPauseMs);
    pause_.callOnTimeout(this, [this] {
        // Copies of very large work must not pile up behind one another.
        queued_.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? copyDueWork() : pause_.start();
    });
}

Recovery::~Recovery() {
    queued_.wait();
    std::error_code holdsCopies;
    fs::remove(folder_, holdsCopies);
}

void Recovery::discardAll() {
    for (auto& [document, watched] : watched_) {
        watched.isDue = false;
        dropCopy(watched);
    }
}

void Recovery::stop() {
    copyNow();
    for (const auto& [document, watched] : std::exchange(watched_, {})) {
        document->disconnect(this);
        document->undoStack().disconnect(this);
    }
}

void Recovery::watch(Document& document, const QString& pane) {
    if (!watched_.try_emplace(&document, folder_ / std::to_string(++made_), pane).second) {
        return;
    }
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this, &document] { noteEdit(&document); });
    connect(&document, &Document::stateChanged, this, [this, &document] { noteEdit(&document); });
    connect(&document, &QObject::destroyed, this,
            [this, gone = &document] { dropCopy(watched_.extract(gone).mapped()); });
    noteEdit(&document);
}

void Recovery::noteEdit(Document* document) {
    Watched& watched = watched_.at(document);
    watched.isDue = document->isModified();
    if (!watched.isDue) {
        dropCopy(watched);
    } else if (!pause_.isActive()) {
        pause_.start();
    }
}

bool Recovery::copyNow() {
    hasFailed_ = false;
    copyDueWork();
    queued_.wait();
    return !hasFailed_;
}

void Recovery::copyDueWork() {
    for (auto& [document, watched] : watched_) {
        if (!std::exchange(watched.isDue, false)) {
            continue;
        }
        watched.hasCopy = true;
        queue([this, write = document->writer(), origin = document->origin(), where = watched] {
            try {
                write(where.folder / "work" / toPath(origin.name).filename());
                writeNote(where.folder, where.pane, origin);
            } catch (const std::exception& error) {
                hasFailed_ = true;
                const QString text =
                    tr("No recovery copy of %1 could be kept: %2").arg(origin.name, toQt(error.what()));
                postTo(*this, [this, text] { Q_EMIT failed(text); });
            }
        });
    }
}

void Recovery::dropCopy(Watched& watched) {
    if (std::exchange(watched.hasCopy, false)) {
        queue([folder = watched.folder] { removeQuietly(folder); });
    }
}

void Recovery::queue(std::function<void()> work) {
    queued_ = std::async(std::launch::async, [earlier = std::move(queued_), work = std::move(work)]() mutable {
        yieldToWindow();
        earlier.get();
        std::exchange(work, {})(); // Its snapshot is freed here, and not on the UI thread.
    });
}

std::vector<Recovery::Leftover> Recovery::findLeftovers(const std::function<void(const QString&)>& refused) {
    std::vector<Leftover> leftovers;
    for (const QFileInfo& run : recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        QLockFile lock(run.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only a dead owner makes a lock stale, never its age.
        if (!lock.tryLock() || recoveryRoot().rmdir(run.fileName())) {
            continue;
        }
        for (const QFileInfo& work : QDir(run.filePath()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            try {
                leftovers.push_back(readLeftover(toPath(work.filePath())));
            } catch (const std::exception& error) {
                if (refused) {
                    refused(tr("A copy of unsaved work is kept, but cannot be offered: %1").arg(toQt(error.what())));
                }
            }
        }
    }
    return leftovers;
}

void Recovery::discard(const Leftover& leftover) {
    removeQuietly(leftover.copy.parent_path().parent_path());
}

} // namespace triptych
