#include "widgets/levels/state/level_document.h"

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/ldtk/ldtk_format.h"
#include "core/levels/map/editing.h"
#include "widgets/common/strings.h"

namespace triptych::levels {
namespace {

/// Editors save in several steps, so a file is read only once it has been quiet for this long.
constexpr int kSettlingMs = 150;

std::size_t likeliestLayer(const Map& map) {
    const auto holdsGround = [&](const Layer& layer) {
        return layer.kind == Layer::Kind::Tiles && tileFor(map, layer, Tile::Ground);
    };
    auto found = std::ranges::find_if(map.layers, holdsGround);
    found = found != map.layers.end() ? found : std::ranges::find(map.layers, Layer::Kind::Tiles, &Layer::kind);
    if (found == map.layers.end()) { // A map of objects alone.
        found = std::ranges::max_element(
            map.layers, {}, [](const Layer& layer) { return layer.role == Tile::Air ? 0 : layer.objects.size(); });
    }
    return found - map.layers.begin();
}

} // namespace

class LevelDocument::Replacement : public QUndoCommand {
public:
    Replacement(LevelDocument& document, const QString& name, Map before, Map after)
        : QUndoCommand(name), document_(&document), before_(std::move(before)), after_(std::move(after)) {}

    void undo() override { apply(after_, before_); }
    void redo() override { apply(before_, after_); }

private:
    /// Another level may have changed the settings since, so only those that this step changed are set.
    void apply(const Map& from, const Map& to) {
        Map map = to;
        Settings::of(document_->map_).change(Settings::of(from), Settings::of(to)).applyTo(map);
        document_->beforeStroke_.reset();
        if (document_->map_ != map) {
            Q_EMIT document_->changeBegan();
            document_->show(std::move(map));
        }
    }

    LevelDocument* document_;
    Map before_;
    Map after_;
};

LevelDocument::LevelDocument(OpenedMap opened, const std::filesystem::path& file, const QString& untitledName,
                             QObject* parent)
    : Document(untitledName, parent), map_(std::move(opened.map)), warnings_(std::move(opened.warnings)),
      parts_(std::move(opened.parts)), activeLayer_(likeliestLayer(map_)), stored_(Settings::of(map_)) {
    settling_.setSingleShot(true);
    settling_.setInterval(kSettlingMs);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&settling_, &QTimer::timeout, this, &LevelDocument::followDisk);
    connect(this, &Document::stateChanged, this, &LevelDocument::watchFile);
    connect(&settingsWatch_, &FileWatch::changed, this, [this] {
        if (const QString problem = followSettings(); !problem.isEmpty()) {
            Q_EMIT noticed(problem);
        }
    });
    connect(&undoStack(), &QUndoStack::indexChanged, this, [this](int index) {
        if (std::exchange(cleanIndex_, {}) == index) {
            undoStack().setClean();
        }
    });
    startFrom(file);
}

QString LevelDocument::title() const {
    return parts_.size() > 1 ? toQt(map_.source->part) : displayName();
}

void LevelDocument::edit(const QString& name, const std::function<void(Map&)>& change) {
    redrawStroke(change);
    endStroke(name);
}

void LevelDocument::extendStroke(const std::function<void(Map&)>& change) {
    Map edited = map_;
    change(edited);
    if (edited == map_) {
        return;
    }
    if (!beforeStroke_) {
        beforeStroke_ = map_;
        Q_EMIT changeBegan();
    }
    show(std::move(edited));
}

void LevelDocument::redrawStroke(const std::function<void(Map&)>& change) {
    extendStroke([&](Map& map) {
        map = beforeStroke_.value_or(map);
        change(map);
    });
}

void LevelDocument::endStroke(const QString& name) {
    if (const auto before = std::exchange(beforeStroke_, {}); before && *before != map_) {
        undoStack().push(new Replacement(*this, name, *before, map_));
    }
}

void LevelDocument::cancelStroke() {
    if (auto before = std::exchange(beforeStroke_, {})) {
        show(std::move(*before));
    }
}

void LevelDocument::show(Map map) {
    map_ = std::move(map);
    if (activeLayer_ >= map_.layers.size()) {
        activeLayer_ = likeliestLayer(map_);
    }
    Q_EMIT mapChanged();
    select(selection_);
}

void LevelDocument::setActiveLayer(std::size_t layer) {
    if (layer < map_.layers.size() && std::exchange(activeLayer_, layer) != layer) {
        Q_EMIT focusChanged();
    }
}

const Layer* LevelDocument::activeTiles() const {
    const bool holdsTiles = activeLayer_ < map_.layers.size() && map_.layers[activeLayer_].kind == Layer::Kind::Tiles;
    return holdsTiles ? &map_.layers[activeLayer_] : nullptr;
}

void LevelDocument::select(std::optional<Area> area) {
    const Area inside = area.value_or(Area{}).intersected(map_.area());
    area = inside.empty() ? std::nullopt : std::optional(inside);
    if (std::exchange(selection_, area) != area) {
        Q_EMIT focusChanged();
    }
}

void LevelDocument::reload() {
    OpenedMap opened = openMap(path(), {.part = map_.source->part});
    warnings_ = std::move(opened.warnings);
    parts_ = std::move(opened.parts);
    stored_ = Settings::of(opened.map);
    edit(tr("Reload"), [&](Map& map) { map = std::move(opened.map); });
    matchDisk();
    noteDisk();
    Q_EMIT reloaded();
}

Document::Writer LevelDocument::writer() const {
    return [map = map_, options = SaveOptions{.project = path()}](const std::filesystem::path& file) {
        return toQt(join(saveMap(map, file, options), " "));
    };
}

void LevelDocument::saveAs(const std::filesystem::path& file) {
    const std::vector<LevelDocument*> others = suffixOf(file) == ".ldtk" ? siblings() : std::vector<LevelDocument*>();
    std::error_code missing;
    const bool inPlace = equivalent(path(), file, missing);
    std::vector<LevelDocument*> saved;
    for (LevelDocument* other : others) {
        // A level that another program has changed, and the designer has not, is about to read that version.
        if (!inPlace || other->isModified() || !other->ownFilesChanged()) {
            saved.push_back(other);
        }
    }
    followSettings(); // Or what another program has just stored would be taken for an exception to it.
    for (LevelDocument* other : saved) {
        other->followSettings();
    }
    Document::saveAs(file);
    for (LevelDocument* other : saved) {
        const bool hasEdits = other->isModified();
        other->restoreOrigin({file, origin().writtenAt, displayName()}); // Its edits go into what was just written.
        hasEdits ? other->Document::saveAs(file) : other->matchDisk();
    }
    saved.push_back(this);
    for (LevelDocument* level : saved) {
        level->matchDisk();
        level->noteDisk();
        if (!inPlace) { // It may have joined a project.
            level->stored_ = Settings::of(level->map_);
        }
        level->followSettings();
    }
}

void LevelDocument::meet(LevelDocument& other) {
    acquaintances_.emplace_back(&other);
    other.acquaintances_.emplace_back(this);
}

std::vector<LevelDocument*> LevelDocument::siblings() const {
    std::vector<LevelDocument*> found;
    for (LevelDocument* other : acquaintances_) {
        std::error_code missing;
        if (other != nullptr && other->part() != part() && suffixOf(path()) == ".ldtk" &&
            (other->path() == path() || equivalent(other->path(), path(), missing))) {
            found.push_back(other);
        }
    }
    return found;
}

bool LevelDocument::changedOnDisk() const {
    return ownFilesChanged() || std::ranges::any_of(siblings(), [](const LevelDocument* other) {
               return other->isModified() && other->ownFilesChanged();
           });
}

bool LevelDocument::ownFilesChanged() const {
    std::error_code missing;
    return Document::changedOnDisk() || (last_write_time(levelFile_, missing) != levelWrittenAt_ && !missing);
}

void LevelDocument::noteDisk() {
    std::error_code missing;
    if (std::exchange(notedPath_, path()) != path()) {
        readSettings();
    }
    levelFile_ = suffixOf(path()) == ".ldtk" ? fileOfLdtkLevel(path(), part()) : std::filesystem::path();
    levelWrittenAt_ = last_write_time(levelFile_, missing);
    watchFile();
}

void LevelDocument::watchFile() {
    if (notedPath_ != path()) {
        noteDisk();
    }
    // A save that replaces a file also ends the watch on it.
    for (const QString& file : {toQt(path().string()), toQt(levelFile_.string())}) {
        if (!file.isEmpty() && !watcher_.files().contains(file)) {
            watcher_.addPath(file);
        }
    }
}

void LevelDocument::followDisk() {
    watchFile();
    if (!ownFilesChanged()) {
        return;
    }
    if (isModified() || isMidStroke()) {
        Q_EMIT noticed(tr("Another program has changed %1, and you have unsaved changes. To take its version, "
                          "choose Reload in the File menu.")
                           .arg(displayName()));
        return;
    }
    try {
        reload();
    } catch (const std::exception& error) {
        Q_EMIT noticed(tr("The file changed on disk and could not be read again: %1").arg(toQt(error.what())));
    }
}

} // namespace triptych::levels
