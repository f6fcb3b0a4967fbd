#pragma once

namespace triptych {

/// Names the application, and so says where QSettings keeps its file. Call before any use of that.
void nameApplication();

} // namespace triptych
