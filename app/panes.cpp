#include "app/panes.h"

#include "widgets/common/pane.h"

namespace triptych {

std::vector<PaneEntry> studioPanes([[maybe_unused]] Device device) {
    std::vector<PaneEntry> panes;
    // Levels: panes.push_back({QObject::tr("Levels"), "levels", [device] { return new ...; }});

    // Cards

    // Games

    return panes;
}

} // namespace triptych
