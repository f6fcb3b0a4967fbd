#include "core/levels/project/report_page.h"

#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

constexpr double kChartWidth = 1080;
constexpr double kChartLeft = 24;
constexpr double kChartTop = 26;
constexpr double kChartHeight = 168;
constexpr double kLetterWidth = 6.5;

std::string escaped(std::string text) {
    for (const auto& [letter, entity] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}) {
        text = replaceAll(std::move(text), letter, entity);
    }
    return text;
}

double chartY(double share) {
    return kChartTop + ((1 - share) * kChartHeight);
}

std::string chart(std::span<const LevelSummary> levels, std::span<const float> spikes) {
    const double step = (kChartWidth - kChartLeft) / static_cast<double>(levels.size());
    std::string back;
    std::string line;
    std::string upper;
    std::string lower;
    std::string front;
    for (const float score : {1.0F, 3.0F, 5.0F, 7.0F, 9.0F}) {
        back += fmt::format(R"(<path class="rule" d="M{0} {1}H{2}"/><text x="8" y="{1}" dy="4">{3}</text>)", kChartLeft,
                            chartY(shareOfScale(score)), kChartWidth, score);
    }
    const auto labelEvery = static_cast<std::size_t>(std::ceil(28 / step));
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const LevelSummary& level = levels[index];
        const double x = kChartLeft + ((static_cast<double>(index) + 0.5) * step);
        const double bar = std::min(0.6 * step, 36.0);
        back += fmt::format(R"(<path class="cleared" stroke-width="{:.1f}" d="M{:.1f} {}V{:.1f}"/>)", bar, x, chartY(0),
                            chartY(level.clearRate.value_or(0)));
        if (index % labelEvery == 0) {
            const bool fits = static_cast<double>(level.title.size()) * kLetterWidth < step;
            back += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", x, chartY(0) + 18,
                                fits ? escaped(level.title) : std::to_string(index + 1));
        }
        if (!level.scores) {
            continue;
        }
        const auto [value, low, high] = (*level.scores)[Aspect::Difficulty];
        const auto point = [x](float score) { return fmt::format("{:.1f},{:.1f} ", x, chartY(shareOfScale(score))); };
        const double y = chartY(shareOfScale(value));
        line += point(value);
        upper += point(high);
        lower.insert(0, point(low));
        front += fmt::format(
            R"(<a href="#level-{}"><title>{}: {:.1f}</title><circle class="{}" cx="{:.1f}" cy="{:.1f}" )"
            R"(r="{:.1f}"/></a>)",
            index + 1, escaped(level.title), value, keyOf(level.beatable), x, y, std::clamp(step / 3, 2.0, 5.0));
        if (spikes[index] > 0) {
            front +=
                fmt::format(R"(<text class="spike" x="{:.1f}" y="{:.1f}">▲ +{:.1f}</text>)", x, y - 12, spikes[index]);
        }
    }
    return fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="Difficulty from level to level">{})"
                       R"(<polygon class="band" points="{}{}"/><polyline class="curve" points="{}"/>{}</svg>)",
                       kChartWidth, chartY(0) + 26, back, upper, lower, line, front);
}

std::string gauge(std::string_view kind, const std::string& figure, double value, double low, double high) {
    return fmt::format(R"(<td class="gauge {}"><b>{}</b><div><i style="left:{:.0f}%;width:{:.0f}%"></i>)"
                       R"(<u style="left:{:.0f}%"></u></div></td>)",
                       kind, figure, 100 * low, 100 * (high - low), 100 * value);
}

std::string verdict(const LevelSummary& level) {
    const std::array words{fmt::format("Beatable in {:.1f} s", level.seconds), std::string("Not beatable"),
                           std::string("Unknown")};
    return fmt::format(R"(<span class="pill {}">{}</span>)", level.error.empty() ? keyOf(level.beatable) : "no",
                       level.error.empty() ? words[std::to_underlying(level.beatable)] : "Cannot be read");
}

std::string notes(const LevelSummary& level) {
    std::string items;
    for (const std::string& note : level.notes) {
        items += "<li>" + escaped(note) + "</li>";
    }
    return items.empty()
               ? ""
               : fmt::format("<details><summary>{} × {} tiles, {} note{}</summary><ul>{}</ul></details>", level.size.x,
                             level.size.y, level.notes.size(), level.notes.size() > 1 ? "s" : "", items);
}

std::string row(const LevelSummary& level, std::size_t number, float spike) {
    const std::string picture = level.picture.empty() ? ""
                                                      : fmt::format(R"(<img alt="" src="data:image/png;base64,{}">)",
                                                                    encodeBase64(level.picture));
    std::string html = fmt::format(
        R"(<tr id="level-{0}"><td class="number">{0}</td><td class="picture">{1}</td><td><h3>{2}</h3>{3}{4}<p>{5}</p>{6}</td>)",
        number, picture, escaped(level.title), verdict(level),
        spike > 0 ? fmt::format(R"( <span class="pill spike">▲ Spike, +{:.1f}</span>)", spike) : "",
        escaped(level.error + level.reason), notes(level));
    const std::string unknown = R"(<td class="gauge">–</td>)";
    for (const Aspect aspect : kAspects) {
        const auto [value, low, high] = level.scores.value_or(PerAspect<Estimate>())[aspect];
        html += level.scores ? gauge(keyOf(aspect), fmt::format("{:.1f}", value), shareOfScale(value),
                                     shareOfScale(low), shareOfScale(high))
                             : unknown;
    }
    const double rate = level.clearRate.value_or(0);
    return html + (level.clearRate ? gauge("clears", fmt::format("{:.0f}%", 100 * rate), rate, 0, rate) : unknown) +
           "</tr>\n";
}

} // namespace

std::string reportPage(const std::string& game, std::span<const LevelSummary> levels, Skill skill) {
    const std::vector<float> spikes = findSpikes(levels);
    std::string rows;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        rows += row(levels[index], index + 1, spikes[index]);
    }
    return fmt::format(fmt::runtime(readFile(resourcePath("report/page.html"))),
                       fmt::arg("style", readFile(resourcePath("report/page.css"))), fmt::arg("game", escaped(game)),
                       fmt::arg("tally", Tally::of(levels).inWords()),
                       fmt::arg("chart", levels.empty() ? "" : chart(levels, spikes)), fmt::arg("rows", rows),
                       fmt::arg("skill", keyOf(skill)));
}

} // namespace triptych::levels
