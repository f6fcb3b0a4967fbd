#include "widgets/common/progress.h"

#include "widgets/common/layout.h"
#include "widgets/common/theme.h"
#include "widgets/common/worker.h"
#include <triptych/error.h>

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QEventLoop>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>

namespace triptych {
namespace {

bool showProgress(QWidget* parent, const QString& title, Worker& worker, std::function<void(const Job&)> work) {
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
    dialog.setLayout(stacked({step, bar, buttons}));
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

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
    worker.run([work = std::move(work)](const Job& job) { return work(job), true; }, [&](bool) { finish(); });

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

} // namespace

void Dismissal::operator()(Worker* worker) const {
    worker->disconnect();
    worker->setParent(QCoreApplication::instance());
    worker->run([](const Job&) { return true; }, [worker](bool) { worker->deleteLater(); });
}

bool runWithProgress(QWidget* parent, const QString& title, const std::function<void(const Job&)>& work) {
    // Work may end between the click on Cancel and its next look at the job. Then it is done, and its files are
    // written.
    bool isDone = false;
    {
        Worker worker;
        showProgress(parent, title, worker, [&](const Job& job) {
            work(job);
            isDone = true;
        });
    }
    return isDone;
}

bool runLooseWithProgress(QWidget* parent, const QString& title, std::function<void(const Job&)> work) {
    const LooseWorker worker(new Worker);
    return showProgress(parent, title, *worker, std::move(work));
}

} // namespace triptych
