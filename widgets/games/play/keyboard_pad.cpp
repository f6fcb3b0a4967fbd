#include "widgets/games/play/keyboard_pad.h"

#include <QKeyEvent>

namespace triptych::games {
namespace {

Buttons buttonFor(int key) {
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_A:
        return bit(Button::Left);
    case Qt::Key_Right:
    case Qt::Key_D:
        return bit(Button::Right);
    case Qt::Key_Up:
    case Qt::Key_W:
        return bit(Button::Up);
    case Qt::Key_Down:
    case Qt::Key_S:
        return bit(Button::Down);
    case Qt::Key_Space:
    case Qt::Key_Z:
        return bit(Button::Jump);
    case Qt::Key_Shift:
        return bit(Button::Run);
    case Qt::Key_X:
        return bit(Button::Shoot);
    case Qt::Key_C:
        return bit(Button::Action);
    default:
        return 0;
    }
}

} // namespace

bool KeyboardPad::press(const QKeyEvent& event) {
    const Buttons button = buttonFor(event.key());
    if (!event.isAutoRepeat()) {
        held_ |= button;
        tapped_ |= button;
    }
    return button != 0;
}

void KeyboardPad::release(const QKeyEvent& event) {
    if (!event.isAutoRepeat()) {
        held_ &= static_cast<Buttons>(~buttonFor(event.key()));
    }
}

} // namespace triptych::games
