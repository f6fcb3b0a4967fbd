#pragma once

#include "core/levels/formats/map_file.h"
#include "core/levels/formats/settings/settings.h"
#include "widgets/common/document.h"
#include "widgets/levels/state/file_watch.h"

#include <QFileSystemWatcher>
#include <QPointer>
#include <QTimer>

#include <functional>
#include <optional>
#include <set>

namespace triptych::levels {

class StoredSettings;

/// One open level. Every change replaces the map with an edited copy, which shares all that it did not touch.
///
/// The open levels of one LDtk project are one piece of work, and are saved together. Each has its own history.
class LevelDocument : public Document {
    Q_OBJECT

public:
    /// An empty `file` makes it untitled.
    LevelDocument(OpenedMap opened, const std::filesystem::path& file, const QString& untitledName,
                  QObject* parent = nullptr);

    const Map& map() const { return map_; }
    /// What the reader had to say about the file.
    const std::vector<std::string>& warnings() const { return warnings_; }
    /// The names of the other levels in the same file, with this one's.
    const std::vector<std::string>& parts() const { return parts_; }
    /// The file's name, or the level's own if the file holds several.
    QString title() const;
    std::string part() const override { return map_.source->part; }
    Writer writer() const override;
    bool changedOnDisk() const override;
    void saveAs(const std::filesystem::path& file) override;

    /// Introduces a level that has just been opened to one that is open already, in case they are of one project.
    void meet(LevelDocument& other);

    /// One undo step.
    void edit(const QString& name, const std::function<void(Map&)>& change);

    /// A stroke shows at once, and becomes one undo step when it ends.
    void extendStroke(const std::function<void(Map&)>& change);
    /// Like extendStroke(), but first takes back the stroke so far: for a shape that is still being dragged out.
    void redrawStroke(const std::function<void(Map&)>& change);
    void endStroke(const QString& name);
    void cancelStroke();
    bool isMidStroke() const { return beforeStroke_.has_value(); }

    std::size_t activeLayer() const { return activeLayer_; }
    void setActiveLayer(std::size_t layer);
    /// Null if the active layer holds no tiles.
    const Layer* activeTiles() const;

    const std::optional<Area>& selection() const { return selection_; }
    void select(std::optional<Area> area);

    /// These two are one undo step each. They store their change at once, for all the levels in the `project` folder
    /// or, without one, for this level alone. The map's file stays untouched, so it keeps following its editor. If they
    /// throw Error, the change is unsaved work.
    /// Sets the game, the movement and the way to win.
    void setGame(const QString& name, const Settings& settings, const std::filesystem::path& project = {});
    /// An empty role removes a correction.
    void correctRoles(const QString& name, const Roles& changes, const std::filesystem::path& project = {});
    /// What the level's project says for a game, which holds unless the level says otherwise.
    Settings inheritedUnder(const SharedDefinition& game) const;

    /// Reads the file again, as one undo step. Throws Error, leaving the map as it was.
    void reload();

Q_SIGNALS:
    void mapChanged();
    /// Comes before the first mapChanged() of an edit, a stroke, an undo or a redo.
    void changeBegan();
    /// The active layer or the selection changed.
    void focusChanged();
    void reloaded();

private:
    class Replacement;
    class StoredChange;

    void show(Map map);
    /// The other open levels of its project.
    std::vector<LevelDocument*> siblings() const;
    bool ownFilesChanged() const;
    void noteDisk();
    void watchFile();
    void followDisk();

    // level_settings.cpp
    void store(const QString& name, const Settings& settings, const std::filesystem::path& project,
               const std::function<void(StoredSettings&)>& change);
    void takeSettings(const Settings& settings);
    /// Notes what is stored now. Returns what is wrong with it, if anything.
    QString readSettings();
    QString followSettings();

    Map map_;
    std::vector<std::string> warnings_;
    std::vector<std::string> parts_;
    std::optional<Map> beforeStroke_;
    std::size_t activeLayer_ = 0;
    std::optional<Area> selection_;
    std::vector<QPointer<LevelDocument>> acquaintances_;
    std::filesystem::path notedPath_;
    std::filesystem::path levelFile_; ///< If its project keeps it in a file of its own.
    std::filesystem::file_time_type levelWrittenAt_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    Settings stored_; ///< As they were on disk when last read.
    FileWatch settingsWatch_;
    std::optional<int> cleanIndex_; ///< Where the history will be after a step that leaves nothing to save.
};

} // namespace triptych::levels
