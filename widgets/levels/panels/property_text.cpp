#include "widgets/levels/panels/property_text.h"

#include "core/io/text.h"
#include "widgets/common/strings.h"

#include <QColor>
#include <QJsonArray>
#include <QJsonObject>
#include <QLocale>

namespace triptych::levels {
namespace {

bool isList(const Property& property) {
    return property.type.starts_with("Array<");
}

/// That of a list's items. Tiled and LDtk differ only in the case of the names that they share.
std::string typeOf(const Property& property) {
    return toLower(isList(property) ? property.type.substr(6, property.type.size() - 7) : property.type);
}

QString shown(const QJsonValue& value) {
    if (value.isObject()) {
        return QString("%1, %2").arg(value["cx"].toInt()).arg(value["cy"].toInt());
    }
    return value.isDouble() ? QString::number(value.toDouble(), 'g', QLocale::FloatingPointShortest)
                            : value.toVariant().toString();
}

std::expected<QJsonValue, QString> parsed(const Property& property, const QString& text, const QStringList& choices) {
    const std::string type = typeOf(property);
    const std::string plain = text.trimmed().toStdString();
    const auto unless = [&](bool isRight, const QJsonValue& value, const QString& wanted) {
        using Result = std::expected<QJsonValue, QString>;
        return isRight ? Result(value)
                       : std::unexpected(
                             QObject::tr("“%1” needs %2, and “%3” is none.").arg(toQt(property.name), wanted, text));
    };
    if (type == "int" || type == "object") {
        return unless(parseInteger(plain).has_value(), parseInteger(plain).value_or(0), QObject::tr("a whole number"));
    }
    if (type == "float") {
        return unless(parseNumber(plain).has_value(), parseNumber(plain).value_or(0), QObject::tr("a number"));
    }
    if (type == "bool") {
        return unless(plain == "true" || plain == "false", plain == "true", QObject::tr("“true” or “false”"));
    }
    if (const QColor colour(text.trimmed()); type == "color") {
        return unless(colour.isValid(),
                      property.type == "color" ? colour.name(QColor::HexArgb) : colour.name().toUpper(),
                      QObject::tr("a colour such as #ff8800"));
    }
    if (type == "point") {
        const auto parts = split(plain, ',');
        const auto x = parseInteger(trim(parts.front()));
        const auto y = parseInteger(trim(parts.back()));
        return unless(parts.size() == 2 && x && y, QJsonObject{{"cx", x.value_or(0)}, {"cy", y.value_or(0)}},
                      QObject::tr("a column and a row, such as 4, 12"));
    }
    return unless(choices.isEmpty() || choices.contains(text), text, QObject::tr("one of %1").arg(choices.join(", ")));
}

} // namespace

bool isSwitch(const Property& property) {
    return toLower(property.type) == "bool";
}

bool canBeTyped(const Property& property) {
    return !std::ranges::contains(std::array<std::string_view, 4>{"class", "list", "entityref", "tile"},
                                  typeOf(property));
}

QString shownValue(const Property& property) {
    if (!canBeTyped(property)) {
        return property.value.empty() && property.type != "class" && property.type != "list" ? QString() : QString("…");
    }
    if (!isList(property) && (typeOf(property) != "point" || property.value.empty())) {
        return toQt(property.value);
    }
    const QJsonValue value = QJsonValue::fromJson(property.value);
    QStringList items;
    for (const auto& item : value.isArray() ? value.toArray() : QJsonArray{value}) {
        items.append(shown(item));
    }
    return items.join("; ");
}

std::expected<std::string, QString> typedValue(const Property& property, const QString& text,
                                               const QStringList& choices) {
    const auto spelled = [](const QJsonValue& value) {
        return value.isObject() || value.isArray() ? value.toJson(QJsonValue::JsonFormat::Compact).toStdString()
                                                   : shown(value).toStdString();
    };
    if (!isList(property)) {
        const bool isCleared = text.trimmed().isEmpty() && (typeOf(property) == "point" || property.type == "color");
        return isCleared ? std::string() : parsed(property, text, choices).transform(spelled);
    }
    QJsonArray items;
    for (const QString& piece : text.split(';', Qt::SkipEmptyParts)) {
        const auto item = parsed(property, piece.trimmed(), choices);
        if (!item) {
            return std::unexpected(item.error());
        }
        items.append(*item);
    }
    return spelled(items);
}

} // namespace triptych::levels
