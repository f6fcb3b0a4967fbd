#include "core/common/job.h"

#include <cmath>
#include <utility>

namespace triptych {

Job::Job(std::stop_token stop, Listener listener) : stop_(std::move(stop)), listener_(std::move(listener)) {}

void Job::throwIfCancelled() const {
    if (stopRequested()) {
        throw Cancelled();
    }
}

void Job::progress(double fraction, std::string_view step) const {
    throwIfCancelled();
    if (listener_) {
        listener_(fraction, step);
    }
}

Job Job::part(double from, double to) const {
    return Job(stop_, [whole = *this, from, to](double fraction, std::string_view step) {
        whole.progress(std::lerp(from, to, fraction), step);
    });
}

} // namespace triptych
