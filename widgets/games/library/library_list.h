#pragma once

#include <QListWidget>

namespace triptych::games {

class GameDocument;

/// The games at hand. Clicking one opens it; ticking it makes it a source for the next blend.
class LibraryList : public QListWidget {
    Q_OBJECT

public:
    explicit LibraryList(QWidget* parent = nullptr);

    /// Ticks stay with their documents.
    void setDocuments(const QList<GameDocument*>& documents, const GameDocument* current);
    QList<GameDocument*> ticked() const;

Q_SIGNALS:
    void chosen(triptych::games::GameDocument* document);
    void ticksChanged();

protected:
    /// A click on a tick box does not also open the game.
    bool viewportEvent(QEvent* event) override;

private:
    QList<GameDocument*> documents_;
    bool isTicking_ = false;
};

} // namespace triptych::games
