#include "widgets/levels/dialogs/game_menu.h"

#include "core/io/files.h"
#include "core/levels/games/game_library.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/strings.h"

#include <QActionGroup>
#include <QFileDialog>

namespace triptych::levels {
namespace {

/// "mr-rescue" is "Mr Rescue".
QString titleOf(const std::filesystem::path& file) {
    QStringList words = toQt(file.stem().string()).split('-', Qt::SkipEmptyParts);
    for (QString& word : words) {
        word[0] = word[0].toUpper();
    }
    return words.join(' ');
}

} // namespace

GameMenu::GameMenu(std::function<SharedDefinition()> current, QWidget* parent)
    : QMenu(tr("&Game"), parent), current_(std::move(current)), choices_(new QActionGroup(this)) {
    setObjectName("gameMenu");
    connect(this, &QMenu::aboutToShow, this, &GameMenu::list);
}

void GameMenu::list() {
    clear();
    const SharedDefinition game = current_();
    const auto add = [&](QString title, const std::string& source) {
        QAction* action = choices_->addAction(addAction(title.replace("&", "&&")));
        action->setCheckable(true);
        action->setChecked(source == game->source);
        if (!source.empty()) {
            connect(action, &QAction::triggered, this, [this, source] { choose(source); });
        }
    };
    for (const bool learned : {false, true}) {
        for (const std::filesystem::path& file : knownGames()) {
            if ((suffixOf(file) == ".game") == learned) {
                add(learned ? tr("%1 (learned)").arg(titleOf(file)) : titleOf(file), file.stem().string());
            }
        }
        addSeparator();
    }
    if (std::ranges::none_of(actions(), &QAction::isChecked)) {
        add(toQt(game->name), game->source);
    }
    addAction(tr("&Other…"), this, [this] {
        const QString file = QFileDialog::getOpenFileName(
            parentWidget(), tr("Choose a Game"), {}, tr("Game definitions, learned games and blends (*.json *.game)"));
        if (!file.isEmpty()) {
            choose(file.toStdString());
        }
    });
}

void GameMenu::choose(const std::string& nameOrFile) {
    attempt(parentWidget(), tr("The game could not be loaded."), [&] { Q_EMIT chosen(loadDefinition(nameOrFile)); });
}

} // namespace triptych::levels
