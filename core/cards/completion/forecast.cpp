#include "core/cards/completion/forecast.h"

#include "core/cards/completion/decoder.h"

#include <algorithm>

namespace triptych::cards {

std::vector<const Field*> forecastFields(const Schema& schema) {
    std::vector fields{schema.amountField(), schema.findByAnyName("colors"), schema.findByAnyName(key::kRarity)};
    std::erase_if(fields, [](const Field* field) {
        return field == nullptr || (field->kind != FieldKind::Number && field->kind != FieldKind::Choice);
    });
    return fields;
}

Forecast forecastField(const CardModel& model, Face face, const std::string& key) {
    const Schema& schema = *model.language().schema;
    const Field& wanted = *schema.find(key);
    schema.rules->derive(face);
    for (const Field& field : schema.fields) {
        const bool givesAway =
            !wanted.followsFrom.empty() &&
            (field.key == wanted.followsFrom || (&field > &wanted && field.followsFrom == wanted.followsFrom));
        if (field.isHidden) {
            face.fields.emplace(field.key, "");
        } else if (field.key == key || givesAway) {
            face.fields.erase(field.key);
        }
    }
    Random random;
    const Decoder decoder(model, random, {});
    std::vector drafts{decoder.start(std::move(face))};
    for (const Field& field : std::span(schema.fields.data(), &wanted)) {
        decoder.fill(drafts, field, {});
    }
    Forecast forecast;
    if (!drafts.empty()) {
        forecast.assign_range(decoder.distribution(drafts.front(), wanted));
    }
    std::ranges::stable_sort(forecast, std::greater(), &Forecast::value_type::second);
    return forecast;
}

} // namespace triptych::cards
