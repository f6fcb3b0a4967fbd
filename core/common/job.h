#pragma once

#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

namespace triptych {

/// Unwinds work whose result nobody wants any more.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// A long computation's link to whoever started it. A default Job never stops and reports to nobody.
class Job {
public:
    using Listener = std::function<void(double fraction, std::string_view step)>;

    Job() = default;
    explicit Job(std::stop_token stop, Listener listener = {});

    bool stopRequested() const noexcept { return stop_.stop_requested(); }
    void throwIfCancelled() const;

    /// Reports progress from 0 to 1, and throws Cancelled if the work should stop.
    void progress(double fraction, std::string_view step = {}) const;

    /// A Job whose whole progress is the stretch [from, to] of this one's.
    Job part(double from, double to) const;

private:
    std::stop_token stop_;
    Listener listener_;
};

} // namespace triptych
