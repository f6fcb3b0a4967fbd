#pragma once

#include "core/games/expansion/expand.h"
#include "widgets/common/worker.h"

namespace triptych::games {

/// Runs searches in the background, one seed after another, and tells of each step as it is taken.
class ExpansionRunner : public QObject {
    Q_OBJECT

public:
    explicit ExpansionRunner(QObject* parent = nullptr);

    /// Searches `count` times, from the request's seed upwards.
    void start(const ExpansionRequest& request, int count);
    /// Ends the search in hand where it is, which still gives a result, and drops those to come.
    void stop();
    bool isRunning() const { return left_ > 0; }
    std::span<const SearchStep> pathSoFar() const { return path_; }

Q_SIGNALS:
    void progressed();
    /// If the search was stopped, the result has only its path.
    void found(const triptych::games::Expansion& result, std::uint64_t seed);
    void failed(const QString& message);

private:
    void searchNext();

    ExpansionRequest request_;
    int left_ = 0;
    int ticket_ = 0; ///< steps that were posted under an older one are stale
    std::vector<SearchStep> path_;
    Worker worker_;
};

} // namespace triptych::games
