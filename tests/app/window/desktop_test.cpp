#include "app/main_window.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "widgets/levels/level_pane.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QLabel>
#include <QMimeData>
#include <QTextBlock>
#include <QTextBrowser>

using namespace triptych;
using test::child;

namespace {

constexpr std::string_view kFlat = "----------------\n----------------\n-M------------F-\nXXXXXXXXXXXXXXXX\n";

struct SmallScreen {
    SmallScreen() {
        window.setWindowState(Qt::WindowNoState);
        test::showAndActivate(window);
        window.resize(1280, 700); // What a title bar leaves of 720.
    }

    MainWindow window{studioPanes(Device::Cpu)};
};

} // namespace

TEST_CASE("On a small screen each pane fits without scrolling, alone and beside the others") {
    SmallScreen screen;
    for (const bool isSideBySide : {false, true, false}) {
        screen.window.setSideBySide(isSideBySide);
        for (std::size_t index = 0; index < 3; ++index) {
            const Pane& pane = screen.window.showPane(index);
            INFO(pane.metaObject()->className() << (isSideBySide ? ", side by side" : ""));
            for (int depth = 0; depth < 10; ++depth) { // A layout hears of its parts' changes by events.
                QApplication::processEvents();
            }
            CHECK(pane.width() == pane.parentWidget()->width());
            CHECK(pane.height() == pane.parentWidget()->height());
        }
    }
}

TEST_CASE("Whatever the Tab key reaches has a name for a screen reader") {
    SmallScreen screen;
    for (std::size_t index = 0; index < 3; ++index) {
        for (QWidget* widget : screen.window.showPane(index).findChildren<QWidget*>()) {
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr && !widget->isWindow() &&
                widget->window() == &screen.window) {
                INFO(widget->metaObject()->className() << " " << widget->objectName().toStdString() << " in "
                                                       << widget->parent()->metaObject()->className());
                const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(widget);
                CHECK_FALSE((spoken->text(QAccessible::Name) + widget->accessibleName()).isEmpty());
            }
        }
    }
}

TEST_CASE("A dropped file opens in its pane") {
    const test::TempFolder folder;
    SmallScreen screen;
    screen.window.showPane(1);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(folder.write("flat.txt", kFlat)))});
    QDragEnterEvent enter(QPointF(20, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({20, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&screen.window, &enter);
    QApplication::sendEvent(&screen.window, &drop);
    CHECK(screen.window.activePane().document().displayName() == "flat.txt");
}

TEST_CASE("Side by side, a file that is opened takes the keyboard to its pane") {
    const test::TempFolder folder;
    SmallScreen screen;
    screen.window.setSideBySide(true);
    screen.window.showPane(1).setFocus();
    screen.window.openFile(folder.write("flat.txt", kFlat));
    CHECK(screen.window.pane(0).isAncestorOf(screen.window.focusWidget()));
}

TEST_CASE("A recovered example stays open beside the next level, and nothing is asked") {
    const test::TempFolder folder;
    SmallScreen screen;
    Pane& pane = screen.window.showPane<levels::LevelPane>();
    pane.document().restoreOrigin(pane.document().origin());
    pane.open(folder.write("flat.txt", kFlat));
    CHECK(pane.documents().size() == 2);
}

TEST_CASE("What a save could not keep stays on screen until it is dismissed") {
    SmallScreen screen;
    Pane& pane = screen.window.showPane<levels::LevelPane>();
    Q_EMIT pane.document().noticed("<b>Objects</b> were left out");
    auto& notice = child<QWidget>(*pane.parentWidget()->parentWidget()->parentWidget(), "notice");
    CHECK(notice.isVisible());
    CHECK(notice.findChild<QLabel*>()->textFormat() == Qt::PlainText);
    notice.findChild<QAbstractButton*>()->click();
    CHECK_FALSE(notice.isVisible());
}

TEST_CASE("The manual opens at the guide to the pane in front") {
    SmallScreen screen;
    screen.window.showPane(1);
    child<QAction>(screen.window, "manual").trigger();
    CHECK(screen.window.findChild<QTextBrowser*>()->toPlainText().startsWith("The Cards pane"));
}

TEST_CASE("A link in the manual leads to the section that it names") {
    SmallScreen screen;
    child<QAction>(screen.window, "manual").trigger();
    QTextBrowser& text = *screen.window.findChild<QTextBrowser*>();
    text.setSource(QUrl("architecture.md#what-every-pane-shares"));
    CHECK(text.cursorForPosition({40, 12}).block().text() == "What every pane shares");
}
