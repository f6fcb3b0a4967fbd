#include "widgets/levels/state/own_taste.h"

#include "core/io/resources.h"
#include "core/levels/generate/taste_file.h"
#include "widgets/common/strings.h"

#include <QPointer>
#include <QUndoCommand>

namespace triptych::levels {
namespace {

std::filesystem::path tasteFile() {
    return userDataPath("triptych/my-taste.json");
}

class Acceptance : public QUndoCommand {
public:
    Acceptance(OwnTaste& taste, const Mix& impression) : taste_(&taste), impression_(impression) {}

    void redo() override { tell(Reaction::Accepted); }
    void undo() override { tell(Reaction::Undone); }

private:
    void tell(Reaction reaction) const {
        if (taste_ != nullptr) {
            taste_->learn(impression_, reaction);
        }
    }

    QPointer<OwnTaste> taste_;
    Mix impression_;
};

} // namespace

void OwnTaste::load() {
    try {
        taste_ = readTaste(tasteFile());
    } catch (const std::exception& error) {
        Q_EMIT failed(tr("Your taste could not be read, and is learned anew: %1").arg(toQt(error.what())));
    }
    Q_EMIT changed();
}

void OwnTaste::learn(const Mix& impression, Reaction reaction) {
    taste_.learn(impression, reaction);
    store();
}

void OwnTaste::forget() {
    taste_ = {};
    store();
}

QUndoCommand* OwnTaste::acceptanceOf(const Mix& impression) {
    return new Acceptance(*this, impression);
}

void OwnTaste::store() {
    try {
        writeTaste(taste_, tasteFile());
    } catch (const std::exception& error) {
        Q_EMIT failed(tr("Your taste could not be stored: %1").arg(toQt(error.what())));
    }
    Q_EMIT changed();
}

} // namespace triptych::levels
