#pragma once

#include <QObject>

#include <functional>
#include <mutex>

namespace triptych {

/// From any thread, has `receiver`'s thread make the call, unless the receiver is gone by then.
inline void postTo(QObject& receiver, std::function<void()> call) {
    // Qt's queue orders the two threads too, but by a lock that the thread sanitizer cannot see.
    static std::mutex handover;
    const std::scoped_lock posting(handover);
    QMetaObject::invokeMethod(
        &receiver,
        [call = std::move(call)] {
            std::unique_lock{handover}.unlock();
            call();
        },
        Qt::QueuedConnection);
}

} // namespace triptych
