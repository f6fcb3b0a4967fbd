#include "tests/app/window/monkey.h"

#include "widgets/common/strings.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPushButton>
#include <QTest>
#include <QTimer>

namespace triptych::test {
namespace {

constexpr std::array kLinkSchemes{"http", "https", "file", "mailto"};

QList<QAction*> commandsUnder(const QWidget& menu) {
    QList<QAction*> commands;
    for (QAction* action : menu.actions()) {
        if (action->isEnabled() && action->isVisible() && !action->isSeparator()) {
            commands += action->menu() != nullptr ? commandsUnder(*action->menu()) : QList{action};
        }
    }
    return commands;
}

QWidget* frontDialog() {
    QWidget* popup = QApplication::activePopupWidget();
    return popup != nullptr ? popup : QApplication::activeModalWidget();
}

} // namespace

Monkey::Monkey(MainWindow& window, std::filesystem::path folder, QString favouriteText, std::uint64_t seed)
    : window_(&window), folder_(std::move(folder)), favouriteText_(std::move(favouriteText)), random_(seed) {
    for (const char* scheme : kLinkSchemes) {
        QDesktopServices::setUrlHandler(scheme, this, "ignoreLink");
    }
    watchForDialogs();
}

Monkey::~Monkey() {
    std::ranges::for_each(kLinkSchemes, QDesktopServices::unsetUrlHandler);
}

void Monkey::act() {
    ++actions_;
    window_->show(); // It may have chosen Quit.
    window_->activateWindow();
    QTest::qWait(0);
    if (random_.chance(0.03)) {
        QTest::keyClick(window_->windowHandle(), static_cast<char>('1' + random_.below(4)), Qt::ControlModifier);
    } else if (random_.chance(0.01)) {
        window_->openFile(anyFile());
    } else if (random_.chance(0.15)) {
        runCommand();
    } else {
        useControls(*window_);
    }
    // Now and then it hesitates, and results arrive from the workers.
    QTest::qWait(random_.chance(0.03) ? 100 : 0);
    while (frontDialog() != nullptr) {
        QTest::qWait(1);
    }
}

/// A dialog has an event loop of its own, from which only a timer can act.
void Monkey::watchForDialogs() {
    QTimer::singleShot(2, this, [this] {
        watchForDialogs();
        if (QWidget* dialog = frontDialog(); dialog != nullptr && !answering_.contains(dialog)) {
            answering_.append(dialog);
            answer(*dialog);
            answering_.removeOne(dialog);
        }
    });
}

void Monkey::answer(QWidget& dialog) {
    ++actions_;
    inspectDialog(dialog);
    const auto* box = dialog.findChild<QDialogButtonBox*>();
    if (auto* files = qobject_cast<QFileDialog*>(&dialog)) {
        chooseFile(*files);
    } else if (box != nullptr && !box->buttons().empty() && random_.chance(0.2)) {
        random_.pick(box->buttons())->click();
    } else if (random_.chance(0.06)) {
        dialog.close();
    } else {
        useControls(dialog);
    }
}

/// Never at random, which could delete the files of whoever runs the test.
void Monkey::chooseFile(QFileDialog& dialog) {
    const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
    std::filesystem::path file = anyFile();
    if (dialog.fileMode() == QFileDialog::Directory) {
        file = folder_;
    } else if (saves && random_.chance(0.9)) {
        file = folder_ / fmt::format("saved {}", random_.below(3));
    }
    dialog.setDirectory(toQt(folder_.string()));
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(toQt(file.string()));
    QDialog& plain = dialog;
    random_.chance(0.9) ? plain.accept() : plain.reject();
}

std::filesystem::path Monkey::anyFile() {
    const QStringList names = QDir(folder_).entryList(QDir::Files, QDir::Name);
    return folder_ / toPath(random_.pick(names));
}

void Monkey::runCommand() {
    const QList<QAction*> commands = commandsUnder(*window_->menuBar());
    random_.pick(commands)->trigger();
}

void Monkey::useControls(QWidget& top) {
    if (random_.chance(0.65)) {
        useMouse(top);
    } else if (random_.chance(0.7)) {
        pressKey(top);
    } else {
        type(top);
    }
}

void Monkey::useMouse(QWidget& top) {
    // Half the time every control is as likely as any other, and half the time the large ones are likelier.
    QList<QWidget*> controls = top.findChildren<QWidget*>();
    controls.removeIf([&](const QWidget* each) { return each->window() != &top || each->visibleRegion().isEmpty(); });
    const QWidget* target = controls.empty() || random_.chance(0.5) ? &top : random_.pick(controls);
    const QRect area =
        target == &top ? top.rect() : target->visibleRegion().boundingRect().translated(target->mapTo(&top, QPoint()));
    const auto anywhere = [&] {
        return QPoint(random_.between(area.left(), area.right()), random_.between(area.top(), area.bottom()));
    };
    const QPointer<QWindow> window = top.windowHandle();
    const Qt::MouseButton button =
        random_.chance(0.9) ? Qt::LeftButton : random_.pick(std::array{Qt::RightButton, Qt::MiddleButton});
    const Qt::KeyboardModifiers held =
        random_.chance(0.85) ? Qt::NoModifier : random_.pick(std::array{Qt::ShiftModifier, Qt::ControlModifier});
    QPoint at = anywhere();
    if (random_.chance(0.08)) {
        QTest::wheelEvent(window, at, QPoint(0, random_.pick(std::array{-360, -120, 120, 360})), {}, held);
        return;
    }
    const int moves = random_.chance(0.35) ? random_.between(1, 3) : 0;
    const int clicks = moves == 0 && random_.chance(0.1) ? 2 : 1;
    for (int click = 0; click < clicks && window; ++click) {
        QTest::mousePress(window, button, held, at);
        for (int move = 0; move < moves && window; ++move) {
            QTest::mouseMove(window, at = anywhere());
            if (window && window->isActive() && random_.chance(0.05)) { // An impatient hand, in mid-drag.
                pressKey(top);
            }
        }
        // Naming a delay lets two clicks come close enough to be a double click.
        QTest::mouseRelease(window ? window.data() : window_->windowHandle(), button, held, at,
                            click + 1 < clicks ? 1 : -1);
    }
}

void Monkey::pressKey(QWidget& top) {
    constexpr std::array kKeys{Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down,      Qt::Key_Tab,
                               Qt::Key_Return, Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Space,
                               Qt::Key_Home,   Qt::Key_End,    Qt::Key_PageUp, Qt::Key_F2,        Qt::Key_Z};
    const auto key = random_.chance(0.5) ? random_.pick(kKeys) : static_cast<Qt::Key>(random_.between('A', 'Z'));
    Qt::KeyboardModifiers held;
    held.setFlag(Qt::ControlModifier, random_.chance(0.3)).setFlag(Qt::ShiftModifier, random_.chance(0.1));
    const QPointer<QWindow> window = top.windowHandle();
    QTest::simulateEvent(window, true, key, held, held == Qt::NoModifier && key < 128 ? QString(QChar(int{key})) : "",
                         false);
    if (window) {
        QTest::simulateEvent(window, false, key, held, {}, false);
    }
}

void Monkey::type(QWidget& top) {
    const QStringList texts{favouriteText_, "2uu", "{", "Creature - Elf", "7", "-1", "é\u202e", "Flying…", "1,5", "*"};
    const QPointer<QWindow> window = top.windowHandle();
    // Elsewhere each letter would be a command.
    if (QWidget* box = top.focusWidget(); box != nullptr && box->testAttribute(Qt::WA_InputMethodEnabled)) {
        QTest::simulateEvent(window, true, Qt::Key_unknown, {}, random_.pick(texts), false);
    } else {
        pressKey(top);
    }
}

} // namespace triptych::test
