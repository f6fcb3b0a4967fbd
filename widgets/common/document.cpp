#include "widgets/common/document.h"

#include "widgets/common/strings.h"

namespace triptych {

Document::Document(QString untitledName, QObject* parent) : QObject(parent), untitledName_(std::move(untitledName)) {
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::stateChanged);
}

Document::~Document() {
    // The stack clears itself as it goes, and must not announce that to views of content that is already gone.
    undoStack_.blockSignals(true);
}

QString Document::displayName() const {
    return path_.empty() ? untitledName_ : toQt(path_.filename().string());
}

bool Document::changedOnDisk() const {
    std::error_code missing;
    const auto writtenAt = std::filesystem::last_write_time(path_, missing);
    return !missing && writtenAt != writtenAt_;
}

void Document::saveAs(const std::filesystem::path& file) {
    const QString losses = writer()(file);
    std::error_code missing;
    path_ = file;
    writtenAt_ = std::filesystem::last_write_time(path_, missing);
    undoStack_.setClean();
    Q_EMIT stateChanged();
    if (!losses.isEmpty()) {
        Q_EMIT noticed(losses);
    }
}

void Document::restoreOrigin(const Origin& origin) {
    path_ = origin.file;
    writtenAt_ = origin.writtenAt;
    untitledName_ = origin.name;
    undoStack_.resetClean();
    Q_EMIT stateChanged();
}

void Document::startFrom(const std::filesystem::path& file, const QString& untitledName) {
    if (!untitledName.isEmpty()) {
        untitledName_ = untitledName;
    }
    undoStack_.clear();
    undoStack_.setClean(); // Clearing leaves an empty stack as it was, and a recovered one is unclean.
    adopt(file);
}

void Document::matchDisk() {
    undoStack_.setClean();
    adopt(path_);
}

void Document::adopt(const std::filesystem::path& file) {
    std::error_code missing;
    path_ = file;
    writtenAt_ = std::filesystem::last_write_time(path_, missing);
    Q_EMIT stateChanged();
}

} // namespace triptych
