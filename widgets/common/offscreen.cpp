#include "widgets/common/offscreen.h"

#include <QString>

namespace triptych {

void useOffscreenPlatform() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // It mentions each thing that it cannot do, which would bury real warnings. So would Qt's four lines on
    // switching to UTF-8 under the C locale, which is usual in scripts and does no harm.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith("This plugin does not support") && !text.startsWith("Detected locale")) {
                usual(type, context, text);
            }
        });
}

} // namespace triptych
