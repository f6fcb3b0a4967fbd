#pragma once

#include "core/cards/formats/card_file.h"
#include "widgets/common/strings.h"

#include <QObject>
#include <QStringList>

namespace triptych::cards {

inline QString patternsOf(const CardFormat& format) {
    QStringList patterns;
    for (const std::string_view suffix : format.suffixes) {
        patterns << "*" + toQt(suffix);
    }
    return patterns.join(' ');
}

inline QString filterOf(const CardFormat& format) {
    return QString("%1 (%2)").arg(toQt(format.title), patternsOf(format));
}

inline QString readableFilter() {
    QStringList patterns;
    for (const CardFormat& format : cardFormats()) {
        patterns << patternsOf(format);
    }
    patterns << "set"; // A file dialog goes into a Magic Set Editor folder, and this is what it finds there.
    return QObject::tr("Card files (%1)").arg(patterns.join(' '));
}

} // namespace triptych::cards
