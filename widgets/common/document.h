#pragma once

#include <QObject>
#include <QUndoStack>

#include <filesystem>
#include <functional>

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
    virtual bool changedOnDisk() const;

    /// Throws Error, leaving both the file and the document as they were.
    virtual void saveAs(const std::filesystem::path& file);

    /// Where work belongs: its file as it was last seen or, if it has none, the name that it goes by.
    struct Origin {
        std::filesystem::path file;
        std::filesystem::file_time_type writtenAt;
        QString name;
        std::string part;
    };
    Origin origin() const { return {path_, writtenAt_, displayName(), part()}; }
    /// Which of the things in its file this is, if a file can hold several.
    virtual std::string part() const { return {}; }

    /// Writes the content as it was when the writer was made, on any thread. It returns what the file's format could
    /// not hold, in plain words, and throws Error.
    using Writer = std::function<QString(const std::filesystem::path& file)>;
    /// Quick, however large the content.
    virtual Writer writer() const = 0;

    /// Makes a document that was opened from a copy the unsaved work that it was.
    void restoreOrigin(const Origin& origin);

Q_SIGNALS:
    /// The name or the modified state changed.
    void stateChanged();
    /// Something that the user should hear about, such as what a save could not keep.
    void noticed(const QString& text);

protected:
    /// Call after replacing the content: forgets the history. An empty `file` makes the document untitled.
    void startFrom(const std::filesystem::path& file, const QString& untitledName = {});
    /// Call when the content is what the file now holds, as after reading it again. The history stays.
    void matchDisk();

private:
    void adopt(const std::filesystem::path& file);

    QString untitledName_;
    std::filesystem::path path_;
    std::filesystem::file_time_type writtenAt_;
    QUndoStack undoStack_;
};

} // namespace triptych
