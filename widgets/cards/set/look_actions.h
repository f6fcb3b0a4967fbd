#pragma once

#include "widgets/cards/document/set_document.h"

class QAction;
class QWidget;

namespace triptych {
class Pane;
}

namespace triptych::cards {

class SetTable;

/// The commands that finish a whole set: its art, its collector numbers and its frame.
QList<QAction*> createLookActions(SetDocument& document, SetTable& table, Pane& pane);

/// Opens the frame designer on the cards around this one. What it makes is one undo step.
void designFrame(SetDocument& document, std::size_t card, QWidget& parent);

} // namespace triptych::cards
