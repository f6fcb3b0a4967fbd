#pragma once

#include "models/cards/lstm_card_model.h"
#include "tests/core/cards/samples.h"

namespace triptych::test {

inline const cards::CardModel& shipped() {
    static const auto model = cards::loadCardModel(cards::defaultCardModelPath(*magic()), Device::Cpu);
    return *model;
}

} // namespace triptych::test
