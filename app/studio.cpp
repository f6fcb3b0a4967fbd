#include "app/studio.h"

#include "app/settings.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include <triptych/error.h>

#include <QLabel>
#include <QStatusBar>

namespace triptych {

Studio::Studio(const std::vector<std::filesystem::path>& files, Device device) {
    if (!Application::hasDisplay()) {
        throw Error("there is no display to open the window on. The verbs need none: see triptych --help.");
    }
    application_.emplace();
    const QString settingsRefusal = openSettings();
    // The panes ask many small questions, each of which a CPU answers before a GPU has begun.
    device = resolveDevice(device, Device::Cpu);
    MainWindow& window = window_.emplace(studioPanes(device));
    QObject::connect(&*application_, &Application::failed, &window, &MainWindow::showFailure, Qt::QueuedConnection);
    window.statusBar()->addPermanentWidget(
        headingLabel(QObject::tr("Models run on %1  ").arg(toQt(deviceName(device)).toUpper())));
    window.statusBar()->showMessage(settingsRefusal);
    window.show();
    window.offerRecovery();
    for (const auto& file : files) {
        window.openFile(file);
    }
}

} // namespace triptych
