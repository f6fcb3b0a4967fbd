#pragma once

#include "app/application.h"
#include "app/main_window.h"

namespace triptych {

/// The application with its window open, ready for the event loop.
class Studio {
public:
    /// Throws Error if there is no display.
    Studio(const std::vector<std::filesystem::path>& files, Device device);

    MainWindow& window() { return *window_; }

private:
    std::optional<Application> application_;
    std::optional<MainWindow> window_;
};

} // namespace triptych
