#pragma once

#include "widgets/common/document.h"

#include <QLockFile>
#include <QTimer>

#include <atomic>
#include <functional>
#include <future>
#include <map>

namespace triptych {

/// Keeps copies of unsaved work in the user's data folder, and finds those that a crash left there.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Leftover {
        std::filesystem::path copy;
        QString pane;
        Document::Origin origin;
    };

    explicit Recovery(QObject* parent = nullptr);
    /// The copies stay, however it comes to this.
    ~Recovery() override;

    /// From now on the document is copied a moment after each edit, until it is saved or closed.
    void watch(Document& document, const QString& pane);

    /// Copies without the pause, and waits. Returns whether all unsaved work now has its copy.
    bool copyNow();
    /// The user has saved or discarded all work.
    void discardAll();
    /// Copies what is due, after which documents can go without taking their copies along.
    void stop();

    /// Of programs that are no longer running. `refused` hears of those that cannot be read, which stay where they are.
    static std::vector<Leftover> findLeftovers(const std::function<void(const QString&)>& refused = {});
    static void discard(const Leftover& leftover);

Q_SIGNALS:
    void failed(const QString& message);

private:
    struct Watched {
        std::filesystem::path folder;
        QString pane;
        bool isDue = false;
        bool hasCopy = false;
    };

    void noteEdit(Document* document);
    void copyDueWork();
    void dropCopy(Watched& watched);
    /// Does disk work in the background, after all that was queued before it.
    void queue(std::function<void()> work);

    std::filesystem::path folder_;
    QLockFile lock_;
    std::map<Document*, Watched> watched_;
    int made_ = 0;
    std::atomic<bool> hasFailed_ = false;
    QTimer pause_;
    std::future<void> queued_;
};

} // namespace triptych
