#include "widgets/common/worker.h"

#include "core/common/system.h"
#include "widgets/common/posting.h"
#include "widgets/common/strings.h"

#include <QTimer>

#include <chrono>
#include <utility>

namespace triptych {

void yieldToWindow() {
    os::lowerThreadPriority();
}

Worker::Worker(QObject* parent)
    : QObject(parent), thread_([this](const std::stop_token& closing) { serve(closing); }) {}

Worker::~Worker() {
    newest_.request_stop();
}

void Worker::start(Task task) {
    {
        const std::scoped_lock lock(mutex_);
        std::exchange(newest_, {}).request_stop();
        waiting_ = std::move(task);
    }
    // Only once the window has drawn the edit: several workers that wake together would take its core mid-frame.
    QTimer::singleShot(0, this, [this] { wake_.notify_one(); });
    setBusy(true);
}

void Worker::cancel() {
    newest_.request_stop();
    setBusy(false);
}

void Worker::serve(const std::stop_token& closing) {
    yieldToWindow();
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, closing, [this] { return waiting_ != nullptr; })) {
        {
            Task task = std::exchange(waiting_, nullptr);
            const std::stop_token stop = newest_.get_token();
            lock.unlock();
            perform(task, stop);
        }
        lock.lock();
    }
}

void Worker::perform(Task& task, const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    std::atomic<Clock::time_point> nextReport = Clock::now();
    const Job job(stop, [&](double fraction, std::string_view step) {
        if (Clock::now() >= nextReport.load()) { // A tight loop must not flood the UI thread.
            nextReport = Clock::now() + std::chrono::milliseconds(30);
            postUnlessStale(stop, [this, fraction, text = toQt(step)] { Q_EMIT progressed(fraction, text); });
        }
    });
    Delivery deliver;
    try {
        job.throwIfCancelled();
        deliver = task(job);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        deliver = [this, message = toQt(error.what())] { Q_EMIT failed(message); };
    }
    postUnlessStale(stop, [this, deliver = std::move(deliver)] {
        setBusy(false);
        deliver();
    });
}

void Worker::postUnlessStale(const std::stop_token& stop, Delivery call) {
    // Checked on the UI thread, where jobs are superseded, so nothing stale can slip through.
    postTo(*this, [stop, call = std::move(call)] {
        if (!stop.stop_requested()) {
            call();
        }
    });
}

void Worker::setBusy(bool isBusy) {
    if (std::exchange(isBusy_, isBusy) != isBusy) {
        Q_EMIT busyChanged(isBusy);
    }
}

} // namespace triptych
