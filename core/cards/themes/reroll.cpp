#include "core/cards/themes/reroll.h"

#include "core/cards/themes/themed_completion.h"

#include <algorithm>

namespace triptych::cards {

std::optional<Face> rerollEntry(const CardModel& model, CompletionRequest request, const Entry& entry, const Job& job) {
    const Schema& schema = *model.language().schema;
    const Face before = request.given;
    typeInto(schema, request.given, entry, "");
    for (const Field& field : schema.fields) {
        // The colours that a designer asked for still bind a cost that the model chose.
        if (field.followsFrom == entry.key && before.has(field.key) && !before.generated.contains(field.key) &&
            authorOf(before, entry) != Author::Designer) {
            request.given.fields[field.key] = before[field.key];
        }
    }
    const bool isText = entry.kind == FieldKind::Text;
    request.count = isText || entry.kind == FieldKind::Name ? 2 : 6;
    request.wildness = isText ? request.wildness : 1;
    if (!isText) {
        request.keywords.clear();
    }

    std::vector<Completion> completions = completeInSet(model, request, job);
    Random(request.seed).shuffle(completions);
    for (const Completion& completion : completions) {
        Face after = request.given;
        takeEntry(schema, after, entry, completion.face);
        for (const Entry& other : entriesOf(schema)) {
            if (authorOf(before, other) == Author::Model && authorOf(after, other) == Author::Nobody) {
                takeEntry(schema, after, other, completion.face);
            }
        }
        if (typedValue(schema, after, entry) != typedValue(schema, before, entry)) {
            return after;
        }
    }
    return std::nullopt;
}

} // namespace triptych::cards
