#include "app/studio.h"
#include "tests/support/files.h"
#include "widgets/common/offscreen.h"

#include <QLabel>
#include <QTimer>
#include <catch2/catch_test_macros.hpp>

using namespace triptych;

TEST_CASE("An exception in a slot is shown, and the studio goes on") {
    const test::TempFolder home;
    useOffscreenPlatform();
    qputenv("XDG_CONFIG_HOME", (home / "config").string());
    qputenv("XDG_DATA_HOME", (home / "data").string());
    Studio studio({}, Device::Cpu);
    QTimer::singleShot(0, [] {
        QTimer::singleShot(1, [] { QTimer::singleShot(1, [] { QApplication::exit(7); }); });
        throw std::out_of_range("no such row");
    });
    CHECK(QApplication::exec() == 7);
    CHECK(std::ranges::any_of(studio.window().findChildren<QLabel*>(), [](const QLabel* label) {
        return label->isVisible() && label->text().contains("no such row");
    }));
}
