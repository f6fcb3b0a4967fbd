#include "app/bench/groups.h"
#include "app/bench/hand.h"
#include "app/studio.h"
#include "widgets/cards/cards_pane.h"
#include "widgets/common/strings.h"
#include "widgets/levels/level_pane.h"
#include <triptych/error.h>

#include <QCoreApplication>
#include <QProcess>

#include <iostream>

namespace triptych::bench {
namespace {

QByteArray nextLine(QProcess& program) {
    while (!program.canReadLine()) {
        if (!program.waitForReadyRead(-1)) {
            throw Error("the window did not start: " + program.readAllStandardError().trimmed().toStdString());
        }
    }
    return program.readLine().trimmed();
}

} // namespace

void startTimed(Device device) {
    Studio studio({}, device);
    MainWindow& window = studio.window();
    const levels::Analysis& analysis = window.pane<levels::LevelPane>().analysis();
    present(window);
    respond([] {}, [&] { return analysis.rating.has_value(); });
    std::cout << "usable\n" << std::flush;

    window.setSideBySide(true);
    auto& cards = window.pane<cards::CardsPane>();
    cards.document().insertCards(0, {cards::Card()}, "Add Card"); // A blank card sets the model to work.
    respond([] {}, [&] { return analysis.simulation && !cards.isBusy(); });
    std::cout << peakMegabytes() << '\n' << std::flush;
}

void benchStart(const Bench& bench) {
    Row start{.name = "start",
              .work = "Starting the program, until the first ratings are on screen",
              .targets = {{Figure::Median, 1500}}};
    Row memory{.name = "memory",
               .work = "Peak memory with three panes open and their models at work",
               .targets = {{Figure::Worst, 600}},
               .unit = "MB"};
    const QString device = bench.device == Device::Auto ? "auto" : toQt(deviceName(bench.device));
    for (int run = 0; run < bench.repeats(5); ++run) {
        // Unsaved work that an earlier window left would be offered for recovery.
        qputenv("XDG_DATA_HOME", (bench.scratch / ("start-" + std::to_string(run))).string());
        QProcess program;
        start.samples.add(millisecondsFor([&] {
            program.start(QCoreApplication::applicationFilePath(), {kTimedStartVerb, "--device", device});
            nextLine(program);
        }));
        memory.samples.add(nextLine(program).toDouble());
        program.waitForFinished();
    }
    bench.report(start);
    bench.report(memory);
}

} // namespace triptych::bench
