#include "core/cards/editing.h"

#include "core/cards/emphasis.h"
#include "core/cards/field_input.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

bool isTypeLine(const Entry& entry) {
    return !entry.parts.empty();
}

std::vector<std::string> fieldKeysOf(const Entry& entry) {
    return isTypeLine(entry) ? entry.parts : std::vector{entry.key};
}

bool saysPurpose(const std::string& key) {
    return key == key::kRole || key == key::kBrief;
}

int readingRank(const Schema& schema, const Entry& entry) {
    const Field* field = schema.find(entry.key);
    if (entry.kind == FieldKind::Name) {
        return 0;
    }
    if (entry.kind == FieldKind::ManaCost || (field != nullptr && field == schema.costField())) {
        return 1;
    }
    if (entry.key == key::kRarity) {
        return 2;
    }
    if (field != nullptr && !field->followsFrom.empty()) {
        return 3;
    }
    return entry.kind == FieldKind::Text
               ? 5
               : (entry.kind == FieldKind::Number ? 6 : (entry.isModelled() || saysPurpose(entry.key) ? 4 : 7));
}

void blank(Face& face, const std::string& key) {
    face.fields.erase(key);
    face.generated.erase(key);
}

void copyField(Face& face, const std::string& key, const Face& from) {
    if (from.has(key) && (!face.has(key) || face[key] != from[key])) {
        face.fields[key] = from[key];
        face.generated.insert(key);
    }
}

/// Clears what an edit has made stale: whatever follows from the entry, and what the model chose to suit its old value.
void dropStaleFields(const Schema& schema, Face& face, const Entry& entry) {
    const Field* edited = schema.find(entry.key);
    for (const Field& field : schema.fields) {
        const bool isModels = face.generated.contains(field.key);
        const bool isCause = edited != nullptr && !edited->followsFrom.empty() && field.key != entry.key &&
                             (edited->followsFrom == field.key || edited->followsFrom == field.followsFrom);
        const bool dependsOnEntry =
            std::ranges::any_of(fieldKeysOf(entry), [&](const auto& key) { return field.appliesTo.contains(key); });
        const bool isMisfit = dependsOnEntry && field.belongsOn(face) == face[field.key].empty();
        if (field.followsFrom == entry.key || (isModels && (isCause || isMisfit))) {
            blank(face, field.key);
        }
    }
}

/// Rules text that a model wrote names the card; after this it follows any renaming.
void freeTextFromName(Face& face) {
    if (face.generated.contains(key::kText) && face.has(key::kText) && !isMereMark(face[key::kName])) {
        face.fields[key::kText] = replaceAll(face[key::kText], face[key::kName], kSelf);
    }
}

} // namespace

std::vector<Entry> entriesOf(const Schema& schema) {
    std::vector<Entry> entries;
    for (const Field& field : schema.fields) {
        const std::string key = entryKeyOf(schema, field.key);
        if (key != field.key) {
            if (!std::ranges::contains(entries, key, &Entry::key)) {
                entries.push_back({key, "Type", FieldKind::Words, {}, schema.rules->traits().typeLineKeys});
            }
            std::ranges::find(entries, key, &Entry::key)->choices.append_range(field.choices);
        } else if (!field.isHidden) {
            entries.push_back({field.key, field.label, field.kind, field.choices});
        }
    }
    std::ranges::stable_sort(entries, {}, [&](const Entry& entry) { return readingRank(schema, entry); });
    return entries;
}

std::string entryKeyOf(const Schema& schema, const std::string& fieldKey) {
    const GameRules::Traits& traits = schema.rules->traits();
    return std::ranges::contains(traits.typeLineKeys, fieldKey) ? traits.columns.front().key : fieldKey;
}

Author authorOf(const Face& face, const Entry& entry) {
    Author author = Author::Nobody;
    for (const std::string& key : fieldKeysOf(entry)) {
        if (face.has(key) && face.generated.contains(key)) {
            return Author::Model;
        }
        author = face.has(key) ? Author::Designer : author;
    }
    return author;
}

bool isRelevant(const Schema& schema, const Face& face, const Entry& entry) {
    const Field* field = schema.find(entry.key);
    return field == nullptr || field->belongsOn(face) || !face[entry.key].empty() ||
           std::ranges::none_of(field->appliesTo, [&](const auto& on) { return !face[on.first].empty(); });
}

bool isDerived(const Schema& schema, const Face& face, const Entry& entry) {
    const Field* field = schema.find(entry.key);
    return field != nullptr && schema.rules->derives(*field) && !face[field->followsFrom].empty() &&
           !face.generated.contains(field->followsFrom);
}

std::string typedValue(const Schema& schema, const Face& face, const Entry& entry) {
    if (isTypeLine(entry)) {
        return schema.rules->typedTypeLine(face);
    }
    if (!face.has(entry.key) && isDerived(schema, face, entry)) {
        Face derived = face;
        schema.rules->derive(derived);
        return derived[entry.key].empty() ? kNoneMark : derived[entry.key];
    }
    if (entry.isModelled() && face.has(entry.key) && face[entry.key].empty()) {
        return kNoneMark;
    }
    return entry.kind == FieldKind::Text ? markedTextOf(face) : face[entry.key];
}

std::string proposedValue(const Schema& schema, const Face& face, const Entry& entry, const Face& completion) {
    const std::string proposed = typedValue(schema, completion, entry);
    const bool isNews = proposed != typedValue(schema, face, entry);
    return entry.isModelled() && isNews && isRelevant(schema, completion, entry) ? proposed : "";
}

void typeInto(const Schema& schema, Face& face, const Entry& entry, std::string_view typed) {
    if (trim(typed).empty() && authorOf(face, entry) == Author::Nobody) {
        return;
    }
    if (entry.kind == FieldKind::Name) {
        freeTextFromName(face);
    }
    if (isTypeLine(entry)) {
        schema.rules->setTypeLine(face, typed);
    } else if (trim(typed).empty()) {
        blank(face, entry.key);
    } else {
        face.generated.erase(entry.key);
        const bool meansNone = entry.isModelled() && (trim(typed) == "-" || trim(typed) == kNoneMark);
        const Field extraColumn{entry.key};
        const Field* field = schema.find(entry.key);
        try {
            face.fields[entry.key] =
                meansNone ? "" : normalizeField(schema, field != nullptr ? *field : extraColumn, typed);
        } catch (const Error&) {
            face.fields[entry.key] = typed;
        }
    }
    if (entry.kind == FieldKind::Text) {
        takeMarks(face);
    }
    dropStaleFields(schema, face, entry);
}

void setAuthor(const Schema& schema, Face& face, const Entry& entry, Author author) {
    for (const Field& field : schema.fields) {
        const bool isCovered = std::ranges::contains(fieldKeysOf(entry), field.key) || field.followsFrom == entry.key;
        if (isCovered && author == Author::Model && face.has(field.key)) {
            face.generated.insert(field.key);
        } else if (isCovered) {
            face.generated.erase(field.key);
        }
    }
}

void takeEntry(const Schema& schema, Face& face, const Entry& entry, const Face& completion) {
    if (entry.kind == FieldKind::Name) {
        freeTextFromName(face);
    }
    const Face before = face;
    Face source = completion;
    if (source[key::kName] != face[key::kName]) {
        freeTextFromName(source);
    }
    for (const std::string& key : fieldKeysOf(entry)) {
        copyField(face, key, source);
    }
    dropStaleFields(schema, face, entry);
    for (const Field& field : schema.fields) {
        if (field.followsFrom == entry.key) {
            const bool isSame = before.has(field.key) && before[field.key] == source[field.key];
            copyField(face, field.key, source);
            if (isSame && !before.generated.contains(field.key)) {
                face.generated.erase(field.key);
            }
        }
    }
}

Card withCompletion(const Schema& schema, Card card, const Card& completion) {
    for (std::size_t side = 0; side < std::min(card.faces.size(), completion.faces.size()); ++side) {
        Face& face = card.faces[side];
        const Face& filled = completion.faces[side];
        for (const Field& field : schema.fields) {
            if (field.isModelled() && filled.has(field.key)) {
                face.fields[field.key] = filled[field.key];
            }
        }
        face.generated.insert_range(filled.generated);
        face.hiddenReminders.insert_range(filled.hiddenReminders);
    }
    return card;
}

Card promptFor(const Schema& schema, Card card) {
    const bool isWhole = !hasBlanks(schema, card);
    for (Face& face : card.faces) {
        face = isWhole ? face.withoutGenerated() : face;
        if (face.generated.contains(key::kFlavor)) {
            blank(face, key::kFlavor);
        }
        std::erase_if(face.fields, [&](const auto& stored) {
            const Field* field = schema.find(stored.first);
            return field == nullptr || !(field->isModelled() || saysPurpose(field->key) || field->key == key::kFlavor);
        });
    }
    return card;
}

bool isUnfinished(const Schema& schema, const Face& face) {
    return unfinishedPart(face[key::kText]).has_value() || std::ranges::any_of(schema.fields, [&](const Field& field) {
               const bool isExcused = field.kind == FieldKind::ManaCost && !schema.rules->needsCost(face);
               return field.isModelled() && !field.isHidden && field.followsFrom.empty() && !face.has(field.key) &&
                      field.belongsOn(face) && !isExcused;
           });
}

bool hasBlanks(const Schema& schema, const Card& card) {
    return std::ranges::any_of(card.faces, [&](const Face& face) { return isUnfinished(schema, face); });
}

} // namespace triptych::cards
