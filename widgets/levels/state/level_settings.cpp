#include "core/levels/formats/settings/stored_settings.h"
#include "widgets/common/strings.h"
#include "widgets/levels/state/level_document.h"

namespace triptych::levels {

/// A step that is on disk as soon as it is done or undone.
class LevelDocument::StoredChange : public QUndoCommand {
public:
    StoredChange(LevelDocument& document, const QString& name, SettingsEdit edit, Settings after)
        : QUndoCommand(name), document_(&document), level_(document.path()), edit_(std::move(edit)),
          before_(Settings::of(document.map_)), after_(std::move(after)) {}

    void undo() override { step(&SettingsEdit::revert, after_, before_, -1); }
    void redo() override { step(&SettingsEdit::apply, before_, after_, 1); }

private:
    void step(void (SettingsEdit::*write)() const, const Settings& from, const Settings& to, int direction) {
        document_->cancelStroke();
        Q_EMIT document_->changeBegan();
        document_->takeSettings(Settings::of(document_->map_).change(from, to));
        if (document_->path() != level_) {
            return; // It has been saved elsewhere since, where this is an edit like any other.
        }
        try {
            (edit_.*write)();
        } catch (const std::exception& error) {
            Q_EMIT document_->noticed(tr("The setting could not be stored: %1").arg(toQt(error.what())));
            return;
        }
        if (!document_->isModified()) {
            document_->cleanIndex_ = document_->undoStack().index() + direction;
        }
        document_->followSettings();
        for (LevelDocument* other : document_->acquaintances_) {
            if (other != nullptr) {
                other->followSettings();
            }
        }
    }

    LevelDocument* document_;
    std::filesystem::path level_;
    SettingsEdit edit_;
    Settings before_;
    Settings after_;
};

void LevelDocument::setGame(const QString& name, const Settings& settings, const std::filesystem::path& project) {
    store(name, {settings.game, settings.movement, settings.win, map_.roles}, project, [&](StoredSettings& stored) {
        project.empty() ? stored.setForLevel(settings, true) : stored.setForProject(settings);
    });
}

void LevelDocument::correctRoles(const QString& name, const Roles& changes, const std::filesystem::path& project) {
    Settings settings = Settings::of(map_);
    for (const auto& [key, role] : changes) {
        settings.roles[key] = role;
    }
    std::erase_if(settings.roles, [](const auto& entry) { return entry.second.empty(); });
    store(name, settings, project, [&](StoredSettings& stored) {
        for (const auto& [key, role] : changes) {
            stored.setRole(key, role, !project.empty());
        }
    });
}

Settings LevelDocument::inheritedUnder(const SharedDefinition& game) const {
    return StoredSettings(path(), part()).inheritedUnder(game);
}

void LevelDocument::store(const QString& name, const Settings& settings, const std::filesystem::path& project,
                          const std::function<void(StoredSettings&)>& change) {
    const auto keepUnsaved = [&] { edit(name, [&](Map& map) { settings.applyTo(map); }); };
    if (path().empty()) {
        keepUnsaved();
        return;
    }
    try {
        SettingsEdit stored(path(), part(), project, change);
        if (!stored.isEmpty() || settings != Settings::of(map_)) {
            stored.apply();
            undoStack().push(new StoredChange(*this, name, std::move(stored), settings));
        }
    } catch (const std::exception&) {
        keepUnsaved();
        throw;
    }
}

void LevelDocument::takeSettings(const Settings& settings) {
    if (beforeStroke_) {
        settings.applyTo(*beforeStroke_);
    }
    if (settings != Settings::of(map_)) {
        Map map = map_;
        settings.applyTo(map);
        show(std::move(map));
    }
}

QString LevelDocument::readSettings() {
    if (path().empty()) {
        return {};
    }
    settingsWatch_.watch(stampsOf(settingsFilesOf(path())));
    try {
        const StoredSettings stored(path(), part());
        const SharedDefinition known = stored.names(*map_.game) ? map_.game : stored_.game;
        std::vector<std::string> problems;
        stored_ = stored.under(stored.names(*known) ? known : stored.game(problems));
        return problems.empty() ? QString() : toQt(problems.front());
    } catch (const std::exception& error) {
        return tr("The level's settings could not be read again: %1").arg(toQt(error.what()));
    }
}

/// Takes only what has changed on disk, so that nothing unsaved is lost.
QString LevelDocument::followSettings() {
    const Settings before = stored_;
    QString problem = readSettings();
    takeSettings(Settings::of(map_).change(before, stored_));
    return problem;
}

} // namespace triptych::levels
