#include "app/panes.h"

#include "app/level_models.h"
#include "models/cards/lstm_card_model.h"
#include "widgets/cards/cards_pane.h"
#include "widgets/common/pane.h"
#include "widgets/levels/level_pane.h"

namespace triptych {

std::vector<PaneEntry> studioPanes(Device device) {
    std::vector<PaneEntry> panes;
    panes.push_back({QObject::tr("Levels"), "levels", [device] { return new levels::LevelPane(levelModels(device)); }});

    panes.push_back({QObject::tr("Cards"), "cards", [device] {
                         return new cards::CardsPane([device](const cards::Schema& schema) {
                             return cards::loadCardModel(cards::defaultCardModelPath(schema), device);
                         });
                     }});

    // Games

    return panes;
}

} // namespace triptych
