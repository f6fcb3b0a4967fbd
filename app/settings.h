#pragma once

#include <QString>

namespace triptych {

/// Call before any other use of QSettings. Those of a newer Triptych are neither read nor written: this one
/// then keeps its own beside them, and returns a sentence that says so.
QString openSettings();

} // namespace triptych
