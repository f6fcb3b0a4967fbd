#pragma once

#include "core/cards/completion/card_model.h"

namespace triptych::cards {

/// Values and their probabilities, the likeliest first.
using Forecast = std::vector<std::pair<std::string, double>>;

/// The fields that are worth a forecast: the cost as a number, then colours and rarity where the game has them.
std::vector<const Field*> forecastFields(const Schema& schema);

/// What cards like this one have in a number or choice field: "cards like this cost 4". The face's own value of the
/// field, and whatever would give it away, is hidden from the model.
Forecast forecastField(const CardModel& model, Face face, const std::string& key);

} // namespace triptych::cards
