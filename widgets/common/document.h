#pragma once

#include <QObject>
#include <QUndoStack>

#include <filesystem>

namespace triptych {

/// One piece of the user's work: its file and its history. Subclasses hold the content and change it only through
/// commands on the undo stack.
class Document : public QObject {
    Q_OBJECT

public:
    /// `untitledName` is the file name offered on the first save, such as "Untitled.txt".
    explicit Document(QString untitledName, QObject* parent = nullptr);
    ~Document() override;

    /// Empty for new work and for bundled examples, which are never saved over.
    const std::filesystem::path& path() const { return path_; }
    QString displayName() const;
    bool isModified() const { return !undoStack_.isClean(); }
    QUndoStack& undoStack() { return undoStack_; }

    /// Whether another program has written the file since it was opened or saved here.
    bool changedOnDisk() const;

    /// Throws Error, leaving both the file and the document as they were.
    void saveAs(const std::filesystem::path& file);

    /// Where work belongs: its file as it was last seen or, if it has none, the name that it goes by.
    struct Origin {
        std::filesystem::path file;
        std::filesystem::file_time_type writtenAt;
        QString name;
    };
    Origin origin() const { return {path_, writtenAt_, displayName()}; }

    /// Writes the content elsewhere, and leaves the document as it is. Throws Error.
    void writeCopy(const std::filesystem::path& file);
    /// Makes a document that was opened from such a copy the unsaved work that it was.
    void restoreOrigin(const Origin& origin);

Q_SIGNALS:
    /// The name or the modified state changed.
    void stateChanged();

protected:
    /// Call after replacing the content: forgets the history. An empty `file` makes the document untitled.
    void startFrom(const std::filesystem::path& file, const QString& untitledName = {});
    /// Call when the content is what the file now holds, as after reading it again. The history stays.
    void matchDisk();
    virtual void write(const std::filesystem::path& file) const = 0;

private:
    void adopt(const std::filesystem::path& file);

    QString untitledName_;
    std::filesystem::path path_;
    std::filesystem::file_time_type writtenAt_;
    QUndoStack undoStack_;
};

} // namespace triptych
