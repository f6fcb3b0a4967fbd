#include "core/cards/themes/kin.h"

#include "core/cards/editing.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/cards/themes/keyword_fitting.h"
#include "core/cards/themes/themed_completion.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <algorithm>

namespace triptych::cards {
namespace {

/// What makes it the kind of card that it is: its lists and choices, but not its creature types.
Face outlineOf(const Schema& schema, const Face& original) {
    Face outline;
    for (const Field& field : schema.fields) {
        const bool isKind = field.kind == FieldKind::Words || field.kind == FieldKind::Choice;
        const bool isOwnToIt =
            field.key == key::kSubtypes && std::ranges::any_of(schema.fields, [&](const Field& number) {
                return number.kind == FieldKind::Number && !number.appliesTo.empty() && !original[number.key].empty() &&
                       !number.belongsOn({.fields = {{key::kSubtypes, original[key::kSubtypes]}}});
            });
        if (isKind && !isOwnToIt && !field.isHidden && original.has(field.key)) {
            outline.fields[field.key] = original[field.key];
        }
    }
    return outline;
}

/// Requests that each hold on to another side of the card: its job, its trigger, its keywords and its words.
std::vector<CompletionRequest> waysToward(const Language& language, const Face& original, CompletionRequest request) {
    const GameRules& rules = *language.schema->rules;
    const std::string text = rules.canonicalText(original);
    request.given = outlineOf(*language.schema, original);
    request.keywords.clear();
    for (const KeywordUse& use : keywordUsesIn(original[key::kText], request.set->ownKeywords)) {
        if (request.keywords.empty()) {
            request.keywords.push_back(use.keyword);
        }
    }
    std::vector ways{request};
    if (language.schema->find(key::kBrief) != nullptr) {
        ways.back().given.fields[key::kBrief] = replaceAll(replaceAll(text, "\n", " "), kSelf, "it");
    }
    const auto effects = rules.effectsOf(original);
    if (const auto role = std::ranges::find_if(effects, &Effect::isRole); role != effects.end()) {
        ways.emplace_back(request).given.fields[key::kRole] = (*role)->name;
    }
    for (const std::string_view line : splitLines(text)) {
        if (const std::string opening = openingOf(line); !opening.empty() && ways.size() < 3) {
            ways.emplace_back(request).given.fields[key::kText] = opening + " …";
        }
    }
    std::vector<std::string> keywords = keywordsOf(text);
    std::erase_if(keywords, [&](const std::string& keyword) { return !language.facts.keywords.contains(keyword); });
    if (!keywords.empty()) {
        ways.emplace_back(request).keywords.push_back(std::ranges::min(
            keywords, {}, [&](const std::string& keyword) { return language.facts.keywords.at(keyword).cards; }));
    }
    return ways;
}

} // namespace

std::string openingOf(std::string_view line) {
    static const Pattern opening(
        R"(\A([A-Z][\w' ]* — )?((When|Whenever|At|As long as|If)\b[^,.]*,( if [^,.]*,)?|[^.:"]+:)"
        R"(|((Enchanted|Equipped|Target) creature|(Other c|C)reatures)( you control)?(?= (gets?|has|have|gains?) )))");
    return opening.firstMatchIn(line);
}

double likeness(const GameRules& rules, const Face& first, const Face& second) {
    const auto own = rules.effectsOf(first);
    const auto other = rules.effectsOf(second);
    const auto shared = static_cast<double>(
        std::ranges::count_if(own, [&](const Effect* effect) { return std::ranges::contains(other, effect); }));
    const double wording = similarity(gistOf(rules, first), gistOf(rules, second));
    const double either = static_cast<double>(own.size() + other.size()) - shared;
    return either == 0 ? wording : (wording + (shared / either)) / 2;
}

std::shared_ptr<SetContext> contextAvoiding(const CompletionRequest& request, const GameRules& rules,
                                            const Face& face) {
    auto context = request.set ? std::make_shared<SetContext>(*request.set) : std::make_shared<SetContext>();
    context->avoid(rules, face);
    return context;
}

std::vector<Face> writeMoreLike(const CardModel& model, const Face& original, CompletionRequest request,
                                const Job& job) {
    const Schema& schema = *model.language().schema;
    const GameRules& rules = *schema.rules;
    if (!original.has(key::kText) || unfinishedPart(original[key::kText])) {
        throw Error("the card has no finished rules text for others to be like");
    }
    Face source = original;
    rules.derive(source);
    const auto context = contextAvoiding(request, rules, source);
    request.set = context;
    std::vector<CompletionRequest> ways = waysToward(model.language(), source, request);
    Random seeds(request.seed);
    std::vector<std::pair<double, Face>> found;
    for (std::size_t index = 0; index < ways.size(); ++index) {
        job.progress(static_cast<double>(index) / static_cast<double>(ways.size()));
        CompletionRequest& way = ways[index];
        way.seed = seeds.next();
        way.count = ((2 * request.count) + 4) / static_cast<int>(ways.size()) + 1;
        std::vector<Completion> completions = SetThemes(model, way).complete(way, {}, job);
        restoreGiven(completions, {});
        double rank = 0;
        for (auto& [face, problems, meanLogProbability] : completions) {
            face.fields[key::kText] = withNameInPlace(face[key::kText], face);
            const bool isFaulty = !problems.empty() || context->hasNearly(gistOf(rules, face));
            found.emplace_back(likeness(rules, source, face) - (isFaulty ? 1 : 0) - (rank += 0.01), face);
            context->avoid(rules, face);
        }
    }
    std::ranges::stable_sort(found, std::greater(), [](const auto& one) { return one.first; });
    std::vector<Face> faces;
    for (auto& [merit, face] : std::span(found).first(std::min<std::size_t>(request.count, found.size()))) {
        faces.push_back(std::move(face));
    }
    return faces;
}

} // namespace triptych::cards
