#include "widgets/levels/my_game/my_game_dialog.h"

#include "core/levels/games/game_library.h"
#include "core/levels/solver/solver.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/dialogs/game_menu.h"
#include "widgets/levels/dialogs/scope_box.h"
#include "widgets/levels/my_game/jump_view.h"
#include "widgets/levels/my_game/movement_form.h"
#include "widgets/levels/state/level_document.h"
#include "widgets/play/play_view.h"
#include "widgets/render/levels/world_painter.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

namespace triptych::levels {
namespace {

constexpr auto kPixelsSetting = "levels/measuresInPixels";

/// A designer's own maps mostly share one game. Not so a level that has settings of its own, or one made here.
bool followsProject(const LevelDocument& level) {
    const Map& map = level.map();
    if (projectFolderOf(level.path()).empty()) {
        return map.isForeign();
    }
    const Settings inherited = level.inheritedUnder(map.game);
    return inherited.movement == map.movement && inherited.win == map.win;
}

} // namespace

MyGameDialog::MyGameDialog(const LevelDocument& level, const std::filesystem::path& project, bool isOfProject,
                           MapPainter& painter, QWidget* parent)
    : QDialog(parent), settings_(Settings::of(level.map())), painter_(&painter), form_(new MovementForm),
      game_(new QPushButton), win_(new QComboBox), jump_(new JumpView), room_(new play::PlayView),
      problem_(mutedLabel()), scope_(new ScopeBox) {
    setWindowTitle(tr("My Game"));
    win_->setObjectName("win");
    win_->addItems({tr("Reaching the exit"), tr("Reaching the exit's column, at any height"),
                    tr("Collecting everything, then leaving")});
    connect(win_, &QComboBox::activated, this, [this](int index) {
        const auto win = static_cast<Win>(index);
        settings_.win = win == settings_.game->win ? std::nullopt : std::optional(win);
    });
    connect(form_, &MovementForm::edited, this, &MyGameDialog::showSettings);
    problem_->setObjectName("movementProblem");
    problem_->setProperty("role", "warning");
    room_->setObjectName("tryOutRoom");
    room_->setMinimumSize(420, 250);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Save);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    scope_->setFixedWidth(290);

    QLayout* top = sideBySide(
        {createUnits({level.map().tileWidth, level.map().tileHeight}), Stretch(), createGames(), createPresets(level)});
    auto* winning = new QFormLayout;
    winning->addRow(tr("A level is &won by"), win_);
    QLayout* left = stacked({top, form_, winning, Stretch()}, {.between = 10});
    QLayout* right =
        stacked({headingLabel(tr("Its jumps, in tiles")), {jump_, 2}, Gap{4}, headingLabel(tr("Try it")), {room_, 3}},
                {.between = 4});
    setLayout(
        stacked({{sideBySide({left, {right, 1}}, {.between = 20}), 1}, sideBySide({scope_, {problem_, 1}, buttons})},
                {QMargins(16, 14, 16, 12), 12}));
    resize(1120, 600);

    scope_->offer(level.path(), project, isOfProject || followsProject(level));
    take(settings_.game, settings_.movement);
    form_->findChild<QWidget*>("player_width")->setFocus();
}

QWidget* MyGameDialog::createUnits(QSize tile) {
    auto* units = new QComboBox;
    units->setObjectName("units");
    units->setAccessibleName(tr("Units"));
    units->addItems({tr("In tiles"), tr("In pixels, %1 a tile").arg(tile.width())});
    connect(units, &QComboBox::currentIndexChanged, this, [this, tile](int index) {
        form_->setTileSize(index == 1 ? std::optional(tile) : std::nullopt);
        QSettings().setValue(kPixelsSetting, index == 1);
    });
    units->setCurrentIndex(QSettings().value(kPixelsSetting).toBool() ? 1 : 0);
    return units;
}

QWidget* MyGameDialog::createGames() {
    auto* games = new GameMenu([this] { return settings_.game; }, this);
    connect(games, &GameMenu::chosen, this, [this](const SharedDefinition& game) {
        settings_.win.reset();
        take(game, game->movement);
    });
    game_->setObjectName("baseGame");
    game_->setToolTip(plainToolTip(tr("Whose kinds of tile and enemy the levels have.")));
    game_->setMenu(games);
    game_->setAutoDefault(false);
    return game_;
}

QWidget* MyGameDialog::createPresets(const LevelDocument& level) {
    auto* button = new QPushButton(tr("&Presets"));
    auto* menu = new QMenu(button);
    menu->setObjectName("presets");
    for (const SharedDefinition& preset : movementPresets()) {
        menu->addAction(toQt(preset->name), this, [this, preset] {
            take(settings_.game->engine ? standardGame() : settings_.game, preset->movement.completed());
        });
    }
    if (!projectFolderOf(level.path()).empty()) {
        menu->addSeparator();
        menu->addAction(tr("As in the Project"), this, [this, &level] {
            const Settings inherited = level.inheritedUnder(settings_.game);
            settings_.win = inherited.win;
            take(inherited.game, inherited.movement);
        });
    }
    button->setMenu(menu);
    button->setAutoDefault(false);
    return button;
}

std::filesystem::path MyGameDialog::project() const {
    return scope_->project();
}

void MyGameDialog::take(const SharedDefinition& game, const Movement& movement) {
    settings_.game = game;
    form_->setMovement(movement);
    form_->setEnabled(!game->engine);
    win_->setEnabled(!game->engine);
    win_->setCurrentIndex(std::to_underlying(settings_.win.value_or(game->win)));
    game_->setText(
        tr("Based on %1").arg(fontMetrics().elidedText(toQt(game->name), Qt::ElideRight, 120).replace("&", "&&")));
    showSettings();
}

void MyGameDialog::showSettings() {
    const SharedDefinition& game = settings_.game;
    const QString problem = form_->problem();
    problem_->setText(game->engine ? tr("%1 moves by its own rules. Edit them in the Games pane.").arg(toQt(game->name))
                                   : problem);
    problem_->setHidden(problem_->text().isEmpty());
    accept_->setEnabled(problem.isEmpty());
    if (!problem.isEmpty()) {
        return;
    }
    const Movement& movement = settings_.movement = form_->movement();
    jump_->setArcs(traceArcs(game, movement), {movement.playerWidth, movement.playerHeight});
    const Level room = tryOutRoom(game, movement);
    room_->record(
        {prepare(room).value(), std::make_unique<WorldPainter>(*painter_, mapFromLevel(room), currentTheme().isDark)});
}

} // namespace triptych::levels
