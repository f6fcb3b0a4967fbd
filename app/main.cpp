#include "app/application.h"
#include "app/bench/probe.h"
#include "app/cli/command_line.h"
#include "app/main_window.h"
#include "app/settings.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QStatusBar>

#include <iostream>

namespace {

struct OutOfMemory : std::bad_alloc {
    const char* what() const noexcept override { return "there is not enough memory for this"; }
};

int openWindow(const std::vector<std::filesystem::path>& files, triptych::Device device) {
    using namespace triptych;
    if (!Application::hasDisplay()) {
        std::cerr << "error: there is no display to open the window on. The verbs need none: see triptych --help.\n";
        return 1;
    }
    const Application application;
    const QString settingsRefusal = openSettings();
    // The panes ask many small questions, each of which a CPU answers before a GPU has begun.
    device = resolveDevice(device, Device::Cpu);
    MainWindow window(studioPanes(device));
    window.statusBar()->addPermanentWidget(
        headingLabel(QObject::tr("Models run on %1  ").arg(toQt(deviceName(device)).toUpper())));
    window.statusBar()->showMessage(settingsRefusal);
    window.show();
    window.offerRecovery();
    for (const auto& file : files) {
        window.openFile(file);
    }
    if (bench::isProbed()) {
        bench::answerProbe(window);
        return 0;
    }
    return QApplication::exec();
}

} // namespace

int main(int count, char** arguments) {
    std::set_new_handler([] { throw OutOfMemory(); }); // Every error's words reach the user.
    try {
        return triptych::cli::run(count, arguments, TRIPTYCH_VERSION, openWindow);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
