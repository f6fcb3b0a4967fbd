#include "app/panes.h"

#include "app/level_models.h"
#include "app/main_window.h"
#include "core/levels/map/roles.h"
#include "models/cards/flavor_file.h"
#include "models/cards/lstm_card_model.h"
#include "models/cards/training.h"
#include "widgets/cards/cards_pane.h"
#include "widgets/common/pane.h"
#include "widgets/games/games_pane.h"
#include "widgets/levels/level_pane.h"

namespace triptych {
namespace {

/// The Games pane trades levels with the Levels pane of whichever window it ends up in.
Pane* makeGamesPane() {
    const auto made = std::make_shared<Pane*>();
    const auto window = [made]() -> MainWindow& { return dynamic_cast<MainWindow&>(*(*made)->window()); };
    const auto openLevel = [window] { return levels::flatten(window().pane<levels::LevelPane>().document().map()); };
    const auto send = [window](const levels::Level& level, const QString& name) {
        window().showPane<levels::LevelPane>().openLevel(level, name);
    };
    return *made = new games::GamesPane({openLevel, send});
}

} // namespace

std::vector<PaneEntry> studioPanes(Device device) {
    std::vector<PaneEntry> panes;
    panes.push_back({QObject::tr("Levels"), "levels", [device] { return new levels::LevelPane(levelModels(device)); },
                     QObject::tr("Pick a tile and paint: the ratings follow each stroke. The Level menu plays the "
                                 "level, and Suggest proposes changes."),
                     &levels::LevelPane::staticMetaObject});

    panes.push_back({QObject::tr("Cards"), "cards",
                     [device] {
                         return new cards::CardsPane(
                             [device](const cards::Schema& schema) {
                                 return cards::loadCardModel(cards::defaultCardModelPath(schema), device);
                             },
                             std::bind_front(cards::trainOwnGame, device), [] { return cards::loadFlavorModel(); });
                     },
                     QObject::tr("Fill in any fields of a card, and the model proposes the rest as you type. "
                                 "Ctrl+Enter accepts, and Ctrl+R re-rolls."),
                     &cards::CardsPane::staticMetaObject});

    panes.push_back({QObject::tr("Games"), "games", makeGamesPane,
                     QObject::tr("Click a node to read its rules, and play the game below. Tick two games and press "
                                 "Expand to blend them."),
                     &games::GamesPane::staticMetaObject});

    return panes;
}

} // namespace triptych
