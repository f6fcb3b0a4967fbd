#include "widgets/common/dialogs.h"
#include "widgets/games/games_pane.h"
#include "widgets/games/learn/learn_dialog.h"

namespace triptych::games {

void GamesPane::learnFrom(const std::filesystem::path& video) {
    if (auto* open = findChild<LearnDialog*>(); open != nullptr && open->isVisible()) { // several were dropped at once
        open->start(video);
        return;
    }
    auto* dialog = new LearnDialog(exchange_.openLevel, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        GameDocument& learned = adopt(std::make_unique<GameDocument>(dialog->game()));
        learned.undoStack().resetClean(); // it is not on disk yet
        switchTo(learned);
    });
    dialog->open();
    if (!video.empty()) {
        dialog->start(video);
    }
}

void GamesPane::addClip() {
    attempt(this, tr("No clip can be added to this game."), [this] {
        LearnDialog dialog(exchange_.openLevel, this);
        dialog.addTo(current_->game(), current_->path());
        if (dialog.exec() == QDialog::Accepted) {
            current_->edit(tr("Add a Clip"), dialog.game());
        }
    });
}

} // namespace triptych::games
