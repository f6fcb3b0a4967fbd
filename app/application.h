#pragma once

#include <QApplication>

namespace triptych {

/// Qt's application, under the studio's name. The command line is not Qt's to read.
class Application : public QApplication {
    Q_OBJECT

public:
    Application();

    /// Whether there is somewhere to open a window.
    static bool hasDisplay();

    /// An exception ends the handling of its event, and not the program.
    bool notify(QObject* receiver, QEvent* event) override;

Q_SIGNALS:
    void failed(const QString& cause);
};

} // namespace triptych
