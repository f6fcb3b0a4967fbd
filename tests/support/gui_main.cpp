#include "tests/support/files.h"
#include "widgets/common/identity.h"
#include "widgets/common/offscreen.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <catch2/catch_session.hpp>

int main(int count, char** arguments) {
    // Tests never touch the user's display or settings.
    const triptych::test::TempFolder home;
    triptych::useOffscreenPlatform();
    qputenv("XDG_CONFIG_HOME", (home / "config").string());
    qputenv("XDG_DATA_HOME", (home / "data").string());
    int ownCount = 1;
    const QApplication application(ownCount, arguments);
    triptych::nameApplication();
    triptych::applyTheme();
    return Catch::Session().run(count, arguments);
}
