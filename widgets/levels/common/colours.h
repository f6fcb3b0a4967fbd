#pragma once

#include "core/levels/rating/level_rater.h"

#include <QColor>
#include <QCoreApplication>

namespace triptych::levels {

// From the Okabe-Ito palette, whose colours stay apart under every common form of colour blindness.
inline constexpr QColor kRaises{0xd5, 0x5e, 0x00};
inline constexpr QColor kLowers{0x00, 0x72, 0xb2};
inline constexpr QColor kTensionColour{0xcc, 0x79, 0xa7};

inline QColor colourOf(Aspect aspect) {
    constexpr std::array kColours{QColor(0xe0, 0x6c, 0x1a), QColor(0x00, 0x9e, 0x73), QColor(0x3d, 0x9b, 0xdc)};
    return kColours[std::to_underlying(aspect)];
}

inline QString titleOf(Aspect aspect) {
    constexpr std::array kTitles{QT_TRANSLATE_NOOP("levels", "Difficulty"), QT_TRANSLATE_NOOP("levels", "Fun"),
                                 QT_TRANSLATE_NOOP("levels", "Aesthetics")};
    return QCoreApplication::translate("levels", kTitles[std::to_underlying(aspect)]);
}

/// A change in a score, with its sign: "+0.4".
inline QString signedScore(double change, int decimals = 1) {
    const double shown = std::round(change * std::pow(10, decimals));
    return (shown == 0 ? "±" : (shown < 0 ? "−" : "+")) + QString::number(std::abs(change), 'f', decimals);
}

} // namespace triptych::levels
