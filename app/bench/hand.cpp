#include "app/bench/hand.h"

#include <triptych/error.h>

#include <QApplication>
#include <QMouseEvent>
#include <QWindow>

#include <thread>

namespace triptych::bench {

Response respond(const std::function<void()>& gesture, const std::function<bool()>& isDone) {
    constexpr double kPatienceMs = 120'000;
    const Clock::time_point start = Clock::now();
    Response response;
    const auto turn = [&](const std::function<void()>& first) {
        const double block = millisecondsFor([&] {
            first();
            QApplication::processEvents();
            QApplication::sendPostedEvents(); // The repaints that those events asked for.
        });
        response.longestBlockMs = std::max(response.longestBlockMs, block);
    };
    turn(gesture);
    while (isDone && !isDone()) {
        if (millisecondsSince(start) > kPatienceMs) {
            throw Error("the window gave no answer in two minutes");
        }
        std::this_thread::sleep_for(std::chrono::microseconds(100));
        turn([] {});
    }
    response.elapsedMs = millisecondsSince(start);
    return response;
}

double pause(std::chrono::milliseconds length) {
    return respond([] {}, [end = Clock::now() + length] { return Clock::now() >= end; }).longestBlockMs;
}

void present(QWidget& window) {
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    respond([] {}, [&] { return window.windowHandle()->isExposed(); });
}

void sendMouse(QWidget& widget, QEvent::Type type, QPointF point) {
    QMouseEvent event(type, point, widget.mapToGlobal(point), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QApplication::sendEvent(&widget, &event);
}

void sendKey(QWidget& widget, Qt::Key key, const QString& text) {
    for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
        QKeyEvent event(type, key, {}, text);
        QApplication::sendEvent(&widget, &event);
    }
}

} // namespace triptych::bench
