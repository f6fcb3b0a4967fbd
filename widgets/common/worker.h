#pragma once

#include "core/common/job.h"

#include <QObject>

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace triptych {

/// Makes the calling thread give way to the UI thread when there are too few cores for both.
void yieldToWindow();

/// A background thread on which the newest job wins: starting one cancels the last, whose result is never delivered.
/// Use it from the UI thread only. Declare it after the members that its jobs use: its destructor waits for them.
class Worker : public QObject {
    Q_OBJECT

public:
    explicit Worker(QObject* parent = nullptr);
    ~Worker() override;

    /// Runs `work(const Job&)` in the background, then `done(result)` on the UI thread.
    /// `work` should capture a snapshot, never the live document.
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        start([work = std::make_shared<Work>(std::move(work)),
               done = std::move(done)](const Job& job) mutable -> Delivery {
            auto result = std::make_shared<decltype((*work)(job))>((*work)(job));
            return [result, done = std::move(done)]() mutable { done(std::move(*result)); };
        });
    }

    void cancel();
    bool isBusy() const { return isBusy_; }

Q_SIGNALS:
    void busyChanged(bool isBusy);
    void progressed(double fraction, const QString& step);
    /// The newest job threw.
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const Job&)>;

    void start(Task task);
    void serve(const std::stop_token& closing);
    void perform(Task& task, const std::stop_token& stop);
    void postUnlessStale(const std::stop_token& stop, Delivery call);
    void setBusy(bool isBusy);

    bool isBusy_ = false;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    Task waiting_;
    std::stop_source newest_;
    std::jthread thread_;
};

} // namespace triptych
