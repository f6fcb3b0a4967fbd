#pragma once

#include "app/main_window.h"
#include "core/common/random.h"

#include <QPointer>
#include <QUrl>
#include <QWindow>

#include <functional>

class QFileDialog;

namespace triptych::test {

/// Uses a window at random, through the events that a mouse and a keyboard send, and answers whatever it asks.
class Monkey : public QObject {
    Q_OBJECT

public:
    /// It opens and saves files in `folder` alone, and types `favouriteText` among other things.
    Monkey(MainWindow& window, std::filesystem::path folder, QString favouriteText, std::uint64_t seed);
    ~Monkey() override;

    /// One action on the main window, and as many as it takes on the dialogs that this opens.
    void act();

    int actionCount() const { return actions_; }
    /// Called before each action on a dialog.
    std::function<void(QWidget&)> inspectDialog;

private:
    /// A link that it clicks must not start a browser.
    Q_SLOT void ignoreLink(const QUrl& /*link*/) {}

    void watchForDialogs();
    void answer(QWidget& dialog);
    void chooseFile(QFileDialog& dialog);
    std::filesystem::path anyFile();

    void runCommand();
    void useControls(QWidget& top);
    void useMouse(QWidget& top);
    void pressKey(QWidget& top);
    void type(QWidget& top);

    MainWindow* window_;
    std::filesystem::path folder_;
    QString favouriteText_;
    Random random_;
    int actions_ = 0;
    QList<QWidget*> answering_;
};

} // namespace triptych::test
