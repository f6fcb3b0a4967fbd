#pragma once

#include "core/play/solver.h"

#include <QCoreApplication>

namespace triptych::levels {

inline QString verdictText(play::Beatable beatable, double seconds) {
    const std::array texts{QCoreApplication::translate("levels", "Beatable in %1 s").arg(seconds, 0, 'f', 1),
                           QCoreApplication::translate("levels", "Not beatable"),
                           QCoreApplication::translate("levels", "Unknown")};
    return texts[std::to_underlying(beatable)];
}

inline QString percent(double share) {
    return QString("%1%").arg(qRound(100 * share));
}

} // namespace triptych::levels
