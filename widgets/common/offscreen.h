#pragma once

namespace triptych {

/// Call before making the QApplication: its windows then need no display.
void useOffscreenPlatform();

} // namespace triptych
