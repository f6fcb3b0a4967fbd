#include "tests/support/files.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <catch2/catch_session.hpp>

int main(int count, char** arguments) {
    // Tests never touch the user's display or settings.
    const triptych::test::TempFolder home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("XDG_CONFIG_HOME", (home / "config").string());
    qputenv("XDG_DATA_HOME", (home / "data").string());
    // The offscreen platform mentions each thing that it cannot do, which would bury real warnings.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith("This plugin does not support")) {
                usual(type, context, text);
            }
        });
    int ownCount = 1;
    const QApplication application(ownCount, arguments);
    QApplication::setOrganizationName("triptych");
    QApplication::setApplicationName("triptych");
    triptych::applyTheme();
    return Catch::Session().run(count, arguments);
}
