#include "app/panes.h"

#include "app/level_models.h"
#include "widgets/common/pane.h"
#include "widgets/levels/level_pane.h"

namespace triptych {

std::vector<PaneEntry> studioPanes(Device device) {
    std::vector<PaneEntry> panes;
    panes.push_back({QObject::tr("Levels"), "levels", [device] { return new levels::LevelPane(levelModels(device)); }});

    // Cards

    // Games

    return panes;
}

} // namespace triptych
