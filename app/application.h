#pragma once

#include <QApplication>

namespace triptych {

/// Qt's application, under the studio's name. The command line is not Qt's to read.
class Application : public QApplication {
public:
    Application();

    /// Whether there is somewhere to open a window.
    static bool hasDisplay();
};

} // namespace triptych
