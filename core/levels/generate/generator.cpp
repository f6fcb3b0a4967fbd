#include "core/levels/generate/generator.h"

#include "core/common/mapped.h"
#include "core/levels/generate/fitting.h"
#include "core/levels/roles/survey.h"
#include <triptych/error.h>

#include <fmt/ranges.h>

namespace triptych::levels {
namespace {

using namespace generate;

/// Less than this is no style to learn.
constexpr int kLeastSlices = 14;
constexpr int kLeastDifferentSlices = 5;
constexpr int kLeastBreadth = 4;
/// How strongly a taste and a wish for danger sway the choice of each slice.
constexpr float kTasteWeight = 0.4F;
constexpr float kDangerWeight = 0.3F;

std::vector<Map> usableOf(std::span<const Map> examples, std::vector<std::string>& notes) {
    if (examples.empty()) {
        throw Error("There are no levels to learn from.");
    }
    std::vector<Map> usable{examples.front()};
    for (const Map& example : examples.subspan(1)) {
        if (const auto reason = whyUnusable(example, examples.front())) {
            notes.push_back(fmt::format("{} was left out: {}.", exampleNameOf(example), *reason));
        } else {
            usable.push_back(example);
        }
    }
    return usable;
}

Style styleFor(Site& site, std::span<const Map> examples, const Job& job) {
    std::vector<Example> adopted = adopt(site.canvas, examples);
    return {std::move(adopted), site.canvas, site.axis, job};
}

} // namespace

void requireSharedTiles(std::span<const Map> examples) {
    const auto others = examples | std::views::drop(1);
    if (!others.empty() &&
        std::ranges::none_of(others, [&](const Map& each) { return sharesTiles(each, examples[0]); })) {
        throw Error(
            fmt::format("The examples share no tileset: {} has none in common with {}. Choose levels of one game.",
                        exampleNameOf(examples[0]), fmt::join(mapped(others, exampleNameOf), " or ")));
    }
}

Generator::Generator(std::span<const Map> examples, const Task& task, const Job& job)
    : examples_(usableOf(examples, notes_)), site_(siteFor(task, examples_)), style_(styleFor(site_, examples_, job)) {
    requireEnough();
    for (int example = 1; example < std::ssize(style_.examples()); ++example) {
        const auto isUsed = [&](const Slice& slice) { return slice.example == example && slice.isUsable; };
        if (const Area size = site_.axis.turned(style_.examples()[example].roles.area());
            std::ranges::count_if(style_.slices(), isUsed) <= size.width / 10 && size.height > style_.breadth()) {
            notes_.push_back(fmt::format("Little or none of {} was used: it is {} than {}.",
                                         exampleNameOf(examples_[example - 1]),
                                         site_.axis.isUpright ? "wider" : "taller", exampleNameOf(examples_.front())));
        }
    }
    for (const Area area : site_.areas) {
        const Area first{style_.sliceAt(1, 0), 0, site_.axis.turned(examples_.front().area()).width, 1};
        const Area replaced{first.x + area.x - site_.axis.turned(site_.offset).x, 0, area.width, 1};
        // Of a whole level, or of most of one, there is nothing else to take.
        const bool isPart = !site_.isBlank && 3 * replaced.intersected(first).width <
                                                  2 * std::ranges::count_if(style_.slices(), &Slice::isUsable);
        if (!chains_.emplace_back(style_, area, isPart ? replaced.intersected(first) : Area{}, job).isPossible()) {
            throw Error(
                fmt::format("The examples are too small for this: no parts of theirs join up to {} {}. Add more "
                            "levels, or ask for another size.",
                            area.width, site_.axis.isUpright ? "rows" : "columns"));
        }
    }
    const auto longest = std::ranges::max_element(chains_, {}, [](const Chain& chain) { return chain.area().width; });
    appeal_ = fitAppeal(style_, *longest, job);
}

void Generator::requireEnough() const {
    int count = 0;
    std::set<std::pair<std::vector<Stack>, std::size_t>> different;
    for (const Slice& slice : style_.slices()) {
        if (slice.isUsable && style_.breadth() - style_.dropOf(slice.example) >= kLeastBreadth) {
            ++count;
            different.emplace(slice.stacks, slice.props.size());
        }
    }
    if (count < kLeastSlices || std::ssize(different) < kLeastDifferentSlices) {
        const char* const unit = site_.axis.isUpright ? "rows" : "columns";
        throw Error(
            fmt::format("{} too small to learn from. It takes {} {} of at least {} tiles, {} of them different, "
                        "and there are {} and {}. Build some more, or add other levels.",
                        examples_.size() == 1 ? "This example is" : "The examples are", kLeastSlices, unit,
                        kLeastBreadth, kLeastDifferentSlices, count, different.size()));
    }
}

std::vector<std::string> Generator::sources() const {
    return mapped(examples_, exampleNameOf);
}

Leaning Generator::leaningFor(const Taste& taste) const {
    Mix danger;
    danger[Ingredient::Enemies] = danger[Ingredient::Hazards] = danger[Ingredient::Gaps] = 1;
    Leaning leaning{
        centredOver(style_, [&](const Slice& slice) { return kTasteWeight * taste.weights.dot(slice.mix); }),
        centredOver(style_, [&](const Slice& slice) { return kDangerWeight * danger.dot(slice.mix); }),
        std::vector<float>(style_.sliceAt(1, 0))};
    std::ranges::transform(leaning.appeal, appeal_, leaning.appeal.begin(), std::plus{});
    return leaning;
}

bool Generator::sample(Stretches& stretches, const Leaning& leaning, std::vector<float>& wear, Random& random) const {
    stretches.resize(chains_.size());
    for (const auto& [chain, stretch] : std::views::zip(chains_, stretches)) {
        stretch.area = chain.area();
        if (std::ssize(stretch.steps) < stretch.area.width) {
            stretch.steps = chain.sample(std::move(stretch.steps), leaning, wear, random);
        }
        if (std::ssize(stretch.steps) < stretch.area.width) {
            return false;
        }
    }
    return true;
}

void Generator::finish(Map& map, const Stretches& stretches, const Job& job) const {
    for (const Stretch& stretch : stretches) {
        mendScenery(map, style_, stretch, job);
    }
    // Of the layers that were added for other examples, some have stayed empty.
    std::erase_if(map.layers, [&](const Layer& layer) {
        return layer.key < 0 && !std::ranges::contains(examples_.front().layers, layer.name, &Layer::name) &&
               layer.objects.empty() &&
               (layer.kind != Layer::Kind::Tiles || layer.cells == IdGrid(map.width, map.height));
    });
    if (site_.isBlank) { // It must play as it will when it is opened again.
        std::vector<std::string> warnings;
        surveyRoles(map, warnings);
    }
}

Map Generator::draw(Random& random, const Job& job) const {
    const Leaning leaning = leaningFor({});
    Stretches stretches;
    for (std::vector<float> wear(style_.slices().size()); !sample(stretches, leaning, wear, random);
         stretches.clear()) {
        job.throwIfCancelled();
    }
    Map map = assemble(site_.canvas, style_, stretches, std::vector(leaning.pressure.size(), 1.0F), random);
    finish(map, stretches, job);
    return map;
}

} // namespace triptych::levels
