#include "widgets/common/offscreen.h"

#include <QString>

namespace triptych {

void useOffscreenPlatform() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // It mentions each thing that it cannot do, which would bury real warnings.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith("This plugin does not support")) {
                usual(type, context, text);
            }
        });
}

} // namespace triptych
