#include "tests/support/gui.h"
#include "widgets/common/progress.h"
#include "widgets/common/worker.h"
#include <triptych/error.h>

#include <QApplication>
#include <QDialog>
#include <QSignalSpy>
#include <QTimer>

#include <latch>

using namespace triptych;

TEST_CASE("A newer job cancels the one that is running") {
    std::latch started(1);
    std::vector<int> delivered;
    const auto keep = [&](int result) { delivered.push_back(result); };
    Worker worker;
    worker.run(
        [&](const Job& job) {
            started.count_down();
            while (!job.stopRequested()) {
                std::this_thread::yield();
            }
            return 1;
        },
        keep);
    REQUIRE(test::eventually([&] { return started.try_wait(); }));
    worker.run([](const Job&) { return 2; }, keep);

    REQUIRE(test::eventually([&] { return !worker.isBusy(); }));
    CHECK(delivered == std::vector{2});
}

TEST_CASE("A result that is ready but cancelled is never delivered") {
    std::latch started(1);
    std::latch finished(2);
    bool delivered = false;
    Worker worker;
    worker.run(
        [&](const Job&) {
            started.count_down();
            finished.arrive_and_wait();
            return true;
        },
        [&](bool result) { delivered = result; });
    REQUIRE(test::eventually([&] { return started.try_wait(); }));
    finished.arrive_and_wait();
    worker.cancel();
    CHECK_FALSE(worker.isBusy());

    worker.run([](const Job&) { return 0; }, [](int) {});
    REQUIRE(test::eventually([&] { return !worker.isBusy(); }));
    CHECK_FALSE(delivered);
}

TEST_CASE("A job's error arrives as a message") {
    Worker worker;
    QSignalSpy failed(&worker, &Worker::failed);
    worker.run([](const Job&) -> int { throw Error({"a.txt", 3}, "too wide"); }, [](int) { FAIL("delivered"); });
    REQUIRE(test::eventually([&] { return !failed.isEmpty(); }));
    CHECK(failed[0][0].toString() == "a.txt:3: too wide");
    CHECK_FALSE(worker.isBusy());
}

TEST_CASE("Cancel does not wait for a read that cannot be interrupted") {
    const auto mayEnd = std::make_shared<std::atomic<bool>>();
    QTimer user;
    user.callOnTimeout([] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            dialog->reject();
        }
    });
    user.start(5);
    CHECK_FALSE(readWithProgress(nullptr, "Opening", [mayEnd](const Job&) { return mayEnd->wait(false), 1; }));
    *mayEnd = true;
    mayEnd->notify_all();
    CHECK(test::eventually([&] { return mayEnd.use_count() == 1; }));
}
