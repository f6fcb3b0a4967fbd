#pragma once

#include "core/levels/map/map.h"

#include <QString>

#include <expected>

/// Properties as a designer reads and types them. A point is "column, row", and a list has semicolons between its
/// items.
namespace triptych::levels {

bool isSwitch(const Property& property);
/// False for what only its own editor can change, such as a link to another entity.
bool canBeTyped(const Property& property);

QString shownValue(const Property& property);

/// The value that typed text stands for, or else what is wrong with it. `choices` are the values allowed, if any.
std::expected<std::string, QString> typedValue(const Property& property, const QString& text,
                                               const QStringList& choices);

} // namespace triptych::levels
