#pragma once

#include "app/bench/measure.h"

#include <QEvent>
#include <QWidget>

namespace triptych::bench {

/// What one gesture cost.
struct Response {
    double elapsedMs = 0;      ///< Until its result had been drawn.
    double longestBlockMs = 0; ///< The longest that the UI thread was kept from new input.
};

/// Makes a gesture, then runs the event loop until `isDone` holds and what came of it is drawn.
Response respond(const std::function<void()>& gesture, const std::function<bool()>& isDone = {});
/// Runs the event loop for so long, as while the user thinks. Returns the longest block.
double pause(std::chrono::milliseconds length);

/// Shows a window at the smallest supported size, and waits until it is drawn.
void present(QWidget& window);

/// Presses, moves or releases with the left button down.
void sendMouse(QWidget& widget, QEvent::Type type, QPointF point);
void sendKey(QWidget& widget, Qt::Key key, const QString& text = {});

} // namespace triptych::bench
