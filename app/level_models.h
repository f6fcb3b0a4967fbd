#pragma once

#include "models/common/device.h"
#include "widgets/levels/state/level_models.h"

namespace triptych {

/// The trained networks, for the Levels pane.
levels::LevelModels levelModels(Device device);

} // namespace triptych
