#pragma once

#include "models/common/device.h"

#include <QString>

#include <functional>
#include <string>
#include <vector>

namespace triptych {

class Pane;

/// A place on the window's rail. The pane is made when it is first shown, so the window opens quickly.
struct PaneEntry {
    QString title;
    std::string iconName;
    std::function<Pane*()> create;
    /// What to try first, shown above the pane until it is dismissed.
    QString hint;
};

/// The three panes, each wired to its shipped models.
std::vector<PaneEntry> studioPanes(Device device);

} // namespace triptych
