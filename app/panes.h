#pragma once

#include "models/common/device.h"

#include <QMetaObject>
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
    /// The class that `create` makes, by which other panes find it.
    const QMetaObject* kind = nullptr;
};

/// The three panes, each wired to its shipped models.
std::vector<PaneEntry> studioPanes(Device device);

} // namespace triptych
