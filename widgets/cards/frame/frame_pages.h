#pragma once

#include "widgets/cards/frame/frame_draft.h"

#include <QWidget>

namespace triptych::cards {

/// The layout's parts from front to back, to select, reorder, copy and remove.
QWidget* makeLayersPage(FrameDraft& draft, QWidget& canvas);
/// The colours that depend on a card's fields.
QWidget* makeLooksPage(FrameDraft& draft);
/// The card's size, and its layouts with the cards that each is for.
QWidget* makeLayoutsPage(FrameDraft& draft);

} // namespace triptych::cards
