#pragma once

#include "core/common/job.h"

#include <QString>

#include <functional>
#include <memory>
#include <optional>

class QWidget;

namespace triptych {

class Worker;

/// Cancels a worker's job without waiting for it, and deletes the worker once the job has ended.
struct Dismissal {
    void operator()(Worker* worker) const;
};
/// For jobs that own all that they use, and that may be deep in a library's call when they are cancelled.
using LooseWorker = std::unique_ptr<Worker, Dismissal>;

/// Runs `work` on a worker while the window waits. If that takes long, a dialog shows progress and offers to cancel.
/// Returns false if it was cancelled, and throws Error if the work did.
bool runWithProgress(QWidget* parent, const QString& title, const std::function<void(const Job&)>& work);

/// The same for work that owns all that it uses, so that cancelling need not wait for it.
bool runLooseWithProgress(QWidget* parent, const QString& title, std::function<void(const Job&)> work);

/// What such work returns, or nothing if it was cancelled.
template <typename Work>
auto readWithProgress(QWidget* parent, const QString& title, Work work) {
    using Result = std::optional<std::invoke_result_t<Work, const Job&>>;
    const auto result = std::make_shared<Result>();
    const auto keep = [result, work = std::move(work)](const Job& job) { *result = work(job); };
    return runLooseWithProgress(parent, title, keep) ? std::move(*result) : Result();
}

} // namespace triptych
