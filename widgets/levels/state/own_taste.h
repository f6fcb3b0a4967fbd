#pragma once

#include "core/levels/suggest/taste.h"

#include <QObject>

class QUndoCommand;

namespace triptych::levels {

/// What the designer's reactions to proposals have taught, kept from one day to the next.
class OwnTaste : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Reads what is stored.
    void load();
    const Taste& taste() const { return taste_; }
    void learn(const Mix& impression, Reaction reaction);
    void forget();

    /// A step that learns an acceptance when it is done, and a rejection when it is undone.
    QUndoCommand* acceptanceOf(const Mix& impression);

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    void store();

    Taste taste_;
};

} // namespace triptych::levels
