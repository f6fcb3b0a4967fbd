#include "widgets/common/progress.h"

#include "widgets/common/theme.h"
#include "widgets/common/worker.h"
#include <triptych/error.h>

#include <QDialog>
#include <QDialogButtonBox>
#include <QEventLoop>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QVBoxLayout>

namespace triptych {

bool runWithProgress(QWidget* parent, const QString& title, const std::function<void(const Job&)>& work) {
    constexpr int kSteps = 1000;
    constexpr int kPatienceMs = 250;

    QDialog dialog(parent);
    dialog.setObjectName("progress");
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(360);
    auto* step = mutedLabel(title + "…");
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{step, bar, buttons}) {
        layout->addWidget(part);
    }
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    Worker worker;
    QEventLoop firstMoments;
    std::optional<QString> failure;
    QObject::connect(&worker, &Worker::progressed, &dialog, [&](double fraction, const QString& text) {
        bar->setRange(0, kSteps);
        bar->setValue(static_cast<int>(fraction * kSteps));
        step->setText(text.isEmpty() ? title + "…" : title + ": " + text);
    });
    bool isOver = false;
    const auto finish = [&] {
        isOver = true;
        firstMoments.quit();
        dialog.accept();
    };
    QObject::connect(&worker, &Worker::failed, &dialog, [&](const QString& message) {
        failure = message;
        finish();
    });
    worker.run([&](const Job& job) { return work(job), true; }, [&](bool) { finish(); });

    QTimer::singleShot(kPatienceMs, &firstMoments, &QEventLoop::quit);
    firstMoments.exec(QEventLoop::ExcludeUserInputEvents);
    if (!isOver) {
        dialog.exec();
    }
    if (failure) {
        throw Error(failure->toStdString());
    }
    return isOver;
}

} // namespace triptych
