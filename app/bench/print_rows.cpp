#include "app/bench/groups.h"
#include "app/bench/inputs.h"
#include "core/common/random.h"
#include "widgets/render/cards/card_export.h"

#include <fmt/format.h>

namespace triptych::bench {
namespace {

using namespace cards;

/// Blotches in the size to which the window scales a photograph down, and about as hard to compress.
std::string photograph(Random& random) {
    QImage blotches(175, 130, QImage::Format_RGB32);
    for (int y = 0; y < blotches.height(); ++y) {
        for (int x = 0; x < blotches.width(); ++x) {
            blotches.setPixel(x, y, static_cast<QRgb>(random.next()));
        }
    }
    return encodeImage(blotches.scaledToWidth(1400, Qt::SmoothTransformation), "jpeg", 85).toStdString();
}

} // namespace

void benchPrinting(const Bench& bench) {
    const int count = bench.isQuick ? 18 : 300;
    CardSet set = setOfSize(bench, count);
    Random random(bench.seed);
    for (Card& card : set.cards) {
        card.front().art = card.front().art.empty() ? photograph(random) : card.front().art;
    }
    const std::string work = fmt::format("{} cards, each with its own picture, to a PDF with backs and bleed", count);
    Row time{.name = "print", .work = work, .targets = {{Figure::Median, 10'000}}};
    Row memory{.name = "print-memory",
               .work = "Memory for that, beyond the open set's",
               .targets = {{Figure::Worst, 500}},
               .unit = "MB"};
    const std::filesystem::path file = bench.scratch / "sheets.pdf";
    const auto print = [&] { exportCards(set, file, {.sheets = {.hasBacks = true, .bleed = 3}}); };
    for (int run = 0; run < bench.repeats(3); ++run) {
        memory.samples.add(megabytesFor([&] { time.samples.add(millisecondsFor(print)); }));
    }
    time.details["file_mb"] = file_size(file) >> 20U;
    bench.report(time);
    bench.report(memory);
}

} // namespace triptych::bench
