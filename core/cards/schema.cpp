#include "core/cards/schema.h"

#include "core/cards/game_rules.h"
#include "core/io/resources.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

bool Field::belongsOn(const Face& face) const {
    return appliesTo.empty() || std::ranges::any_of(appliesTo, [&](const auto& condition) {
               return std::ranges::any_of(condition.second, [&](const std::string& value) {
                   return face[condition.first] == value || face.hasWord(condition.first, value);
               });
           });
}

std::vector<std::string> Field::items(std::string_view value) const {
    std::vector<std::string> found;
    const std::string marked = replaceAll(std::string(value), separator, "\n");
    for (const std::string_view item : split(marked, '\n')) {
        if (!trim(item).empty()) {
            found.emplace_back(trim(item));
        }
    }
    return found;
}

bool Schema::isBuiltIn() const {
    return file.parent_path() == resourcePath("cards/games");
}

const Field* Schema::find(std::string_view key) const {
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

const Field* Schema::findByAnyName(std::string_view name) const {
    const std::string wanted = columnKey(name);
    const auto found = std::ranges::find_if(fields, [&](const Field& field) {
        return columnKey(field.key) == wanted || columnKey(field.label) == wanted ||
               std::ranges::contains(field.aliases, wanted, columnKey);
    });
    return found == fields.end() ? nullptr : &*found;
}

const Field* Schema::sideField() const {
    for (const char* name : {"class", "faction", "element", "colour", "color", "suit", "guild", "house", "type"}) {
        if (const Field* field = findByAnyName(name)) {
            return field;
        }
    }
    const auto choice = std::ranges::find_if(
        fields, [](const Field& field) { return field.kind == FieldKind::Choice && field.key != key::kRarity; });
    return choice == fields.end() ? nullptr : &*choice;
}

const Field* Schema::amountField() const {
    const auto found = std::ranges::find_if(
        fields, [this](const Field& field) { return field.kind == FieldKind::Number && rules->derives(field); });
    return found == fields.end() ? costField() : &*found;
}

} // namespace triptych::cards
