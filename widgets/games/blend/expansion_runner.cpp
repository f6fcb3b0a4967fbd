#include "widgets/games/blend/expansion_runner.h"

#include "widgets/common/posting.h"

namespace triptych::games {

ExpansionRunner::ExpansionRunner(QObject* parent) : QObject(parent) {
    connect(&worker_, &Worker::failed, this, [this](const QString& message) {
        path_.clear();
        stop();
        Q_EMIT failed(message);
    });
}

void ExpansionRunner::start(const ExpansionRequest& request, int count) {
    request_ = request;
    left_ = count;
    searchNext();
}

void ExpansionRunner::stop() {
    worker_.cancel();
    left_ = 0;
    ++ticket_;
    if (!path_.empty()) {
        Q_EMIT found({std::exchange(path_, {})}, request_.seed);
    }
    Q_EMIT progressed();
}

void ExpansionRunner::searchNext() {
    path_.clear();
    const int ticket = ++ticket_;
    const StepListener listener = [this, ticket](const SearchStep& step) {
        postTo(*this, [this, ticket, step] {
            if (ticket == ticket_) {
                path_.push_back(step);
                Q_EMIT progressed();
            }
        });
    };
    if (isRunning()) {
        worker_.run([request = request_, listener](const Job& job) { return expand(request, job, listener); },
                    [this](const Expansion& result) {
                        --left_;
                        Q_EMIT found(result, request_.seed++);
                        searchNext();
                    });
    }
    Q_EMIT progressed();
}

} // namespace triptych::games
