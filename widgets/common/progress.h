#pragma once

#include "core/common/job.h"

#include <QString>

#include <functional>

class QWidget;

namespace triptych {

/// Runs `work` on a worker while the window waits. If that takes long, a dialog shows progress and offers to cancel.
/// Returns false if it was cancelled, and throws Error if the work did.
bool runWithProgress(QWidget* parent, const QString& title, const std::function<void(const Job&)>& work);

} // namespace triptych
