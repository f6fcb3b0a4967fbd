#include "app/application.h"

#include "core/common/system.h"
#include "widgets/common/identity.h"

#include <array>

namespace triptych {
namespace {

/// Qt refers to these for as long as it runs.
struct Arguments {
    int count = 1;
    std::string name = os::ownBinary().string(); // Qt finds the program by it.
    std::array<char*, 2> words{name.data(), nullptr};
};

Arguments& noArguments() {
    static Arguments arguments;
    return arguments;
}

} // namespace

Application::Application() : QApplication(noArguments().count, noArguments().words.data()) {
    // Qt would share out each large fill among threads, and the UI thread would wait for them behind the models.
    qputenv("QT_NO_GUI_THREADPOOL", "1");
    nameApplication();
}

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::exception& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
        return true;
    }
}

bool Application::hasDisplay() {
    return os::hasDesktop() || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

} // namespace triptych
