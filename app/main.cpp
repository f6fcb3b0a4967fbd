#include "app/cli/command_line.h"
#include "app/main_window.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QLabel>
#include <QStatusBar>

#include <iostream>

namespace {

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

int openWindow(char** arguments, const std::vector<std::filesystem::path>& files, triptych::Device device) {
    using namespace triptych;
    if (!hasDisplay()) {
        std::cerr << "error: there is no display to open the window on. The verbs need none: see triptych --help.\n";
        return 1;
    }
    int count = 1;
    const QApplication application(count, arguments);
    QApplication::setOrganizationName("triptych");
    QApplication::setApplicationName("triptych");

    MainWindow window(studioPanes(resolveDevice(device)));
    window.statusBar()->addPermanentWidget(
        headingLabel(QObject::tr("Models run on %1  ").arg(toQt(deviceName(device)).toUpper())));
    window.show();
    window.offerRecovery();
    for (const auto& file : files) {
        window.openFile(file);
    }
    return QApplication::exec();
}

} // namespace

int main(int count, char** arguments) {
    try {
        return triptych::cli::run(count, arguments, TRIPTYCH_VERSION, std::bind_front(openWindow, arguments));
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
