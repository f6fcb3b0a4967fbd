#include "core/cards/themes/cycle.h"

#include "core/cards/completion/forecast.h"
#include "core/cards/completion/judge.h"
#include "core/cards/editing.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/rules_text.h"
#include "core/cards/sense/word_sense.h"
#include "core/cards/themes/cycle_names.h"
#include "core/cards/themes/kin.h"
#include "core/cards/themes/mechanic.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr int kColors = 5;
constexpr int kDrafts = 10;

/// Rules text, parted round the effect that differs from colour to colour.
struct Wording {
    std::string before;
    /// Empty if the colours alone make the difference.
    std::string effect;
    std::string after;
};

/// Reminders are not read, and the name becomes "~".
Wording wordingOf(const GameRules& rules, const Face& face, std::span<const Keyword> ownKeywords) {
    const std::string text = rules.canonicalText(face);
    std::optional<std::string_view> main;
    for (const std::string_view line : splitLines(text)) {
        const auto weightOf = [&](std::string_view of) {
            return std::pair(keywordUsesIn(of, ownKeywords).empty(), of.size());
        };
        const bool isSetUp = line.starts_with("As an additional cost") || line.starts_with("~ enters tapped");
        if (!isKeywordLine(line) && !isSetUp && (!main || weightOf(line) > weightOf(*main))) {
            main = line;
        }
    }
    if (!main) {
        return {text};
    }
    std::size_t start = (main->data() - text.data()) + openingOf(*main).size();
    std::size_t end = (main->data() - text.data()) + main->size();
    if (text.contains("—\n•")) {
        start = text.find("—\n•") + std::string_view("—\n•").size();
        end = std::min(text.find('\n', text.rfind("\n•") + 1), text.size());
    }
    const std::string effect = text.substr(start, end - start);
    // The set's own mechanic is what the cycle is there to show.
    if (const auto uses = keywordUsesIn(effect, ownKeywords); !uses.empty() && uses.front().line == 0) {
        const std::size_t stop = effect.rfind(". ", uses.front().column);
        if (stop == std::string::npos) {
            return {text};
        }
        end = start + stop + 1;
    } else if (rotateColors(effect, 1) != effect && !toLower(effect).contains("create")) {
        return {text};
    }
    return {text.substr(0, start), text.substr(start, end - start), text.substr(end)};
}

class CycleWriter {
public:
    CycleWriter(const CardModel& model, const Face& original, CompletionRequest request, const Job& job)
        : model_(model), facts_(model.language().facts), schema_(*model.language().schema), original_(original),
          request_(std::move(request)), job_(job), context_(contextAvoiding(request_, *schema_.rules, original)),
          wording_(wordingOf(*schema_.rules, original, context_->ownKeywords)), names_(original[key::kName]),
          random_(request_.seed), effects_{gistOfEffect(wording_.effect)} {
        request_.set = context_;
        request_.keywords.clear();
        request_.leansOnSet = false;
        discount_ = std::clamp(verdictOn(model, original).value_or(Verdict()).discount, -0.5, 0.5);
        usedKeywords_.insert_range(keywordsOf(wording_.before + wording_.after));
    }

    Face write(int steps) {
        Face face = outline(steps);
        const std::string colors = printedColors(face);
        const std::string before = withKeywordsOf(colors, rotateColors(wording_.before, steps));
        const std::string after = rotateColors(wording_.after, steps);
        face.fields[key::kText] = before + (wording_.effect.empty() ? "" : (before.ends_with('\n') ? "…" : " …"));
        if (before.empty() && !wording_.effect.empty()) {
            face.fields.erase(key::kText);
        }
        request_.given = face;
        request_.seed = random_.next();
        request_.count = wording_.effect.empty() ? 1 : kDrafts;
        std::vector<std::tuple<double, Face, Gist>> drafts;
        for (Completion& draft : completeCard(model_, request_, job_)) {
            const std::string written = withSelfMarked(draft.face);
            const std::string effect = cutToShape(written.substr(std::min(before.size(), written.size())));
            draft.face.fields[key::kText] = before + effect + after;
            drafts.emplace_back(faultsOf(draft.face, effect), draft.face, gistOfEffect(effect));
        }
        auto [faults, best, gist] = std::ranges::min(drafts, {}, [](const auto& draft) { return std::get<0>(draft); });
        effects_.push_back(gist);
        request_.given = best;
        best.fields[key::kName] = names_.nameFor(model_, request_, job_);
        schema_.rules->matchName(best, face);
        best.fields[key::kText] = withNameInPlace(best[key::kText], best);
        best.generated = {std::from_range, best.fields | std::views::keys};
        context_->names.merge(contextAvoiding({}, *schema_.rules, best)->names);
        return best;
    }

private:
    Gist gistOfEffect(const std::string& effect) const {
        return gistOf(*schema_.rules, {.fields = {{key::kText, effect}}});
    }

    /// Whether the words that all the names share say so, as "Hawk" does of a Bird.
    bool isNamedAs(const std::string& subtype) const {
        const auto& sense = model_.language().sense;
        const auto saysSo = [&](const Association& each) {
            return *each.trait == Trait{key::kSubtypes, subtype} && each.chance > 0.4 && each.lift() > 2;
        };
        return names_.shared().contains(subtype) ||
               (sense && !names_.shared().empty() &&
                std::ranges::any_of(sense->read(Prose::Name, names_.shared()), saysSo));
    }

    Face outline(int steps) const {
        Face face;
        for (const Field& field : schema_.fields) {
            if (field.isModelled() && !field.isHidden && field.followsFrom.empty() && original_.has(field.key)) {
                face.fields[field.key] = rotateColors(original_[field.key], steps);
            }
        }
        face.fields.erase(key::kName);
        if (!face[key::kManaCost].empty()) {
            face.fields[key::kManaCost] = parseManaCost(face[key::kManaCost]);
        } else {
            std::string symbols;
            for (const char color : original_[key::kColors]) {
                symbols += std::string{'{', color, '}'};
            }
            face.fields[key::kColors] = colorsAmong(rotateColors(symbols, steps));
        }
        // A cycle of Dragons says so in its names or its text. Any other creature takes a type of its colour.
        const auto isPartOfCycle = [&](const std::string& subtype) {
            return isNamedAs(subtype) || (wording_.before + wording_.after).contains(subtype);
        };
        if ((face.hasWord(key::kTypes, "Creature") || face.hasWord(key::kTypes, "Planeswalker")) &&
            std::ranges::none_of(splitWords(face[key::kSubtypes]), isPartOfCycle)) {
            face.fields.erase(key::kSubtypes);
        }
        return face;
    }

    /// Of the real cards with the keyword, the share that is of one of these colours.
    double shareIn(const std::string& keyword, const std::string& colors) const {
        const auto usage = facts_.keywords.find(keyword);
        double inColors = 0;
        double all = 1;
        for (std::size_t color = 0; usage != facts_.keywords.end() && color < kColors; ++color) {
            all += usage->second.byColor.at(color);
            inColors += colors.contains(kColorLetters[color]) ? usage->second.byColor.at(color) : 0;
        }
        return inColors / all;
    }

    /// A creature's first plain keyword gives way to one of the colour's own, unless the colour has it often too.
    std::string withKeywordsOf(const std::string& colors, std::string text) {
        static const auto plain = split("flying,vigilance,lifelink,first strike,flash,prowess,deathtouch,menace,haste,"
                                        "trample,reach",
                                        ',');
        constexpr double kOftenEnough = 0.15;
        const bool isAllThatDiffers = wording_.effect.empty() && rotateColors(text, 1) == text;
        for (const std::string& keyword : keywordsOf(text)) {
            if (colors.empty() || !std::ranges::contains(plain, keyword) ||
                (!isAllThatDiffers && shareIn(keyword, colors) >= kOftenEnough)) {
                continue;
            }
            const std::string other(plain[random_.weighted(mapped(plain, [&](std::string_view one) {
                return std::pow(shareIn(std::string(one), colors), 4) * (usedKeywords_.contains(one) ? 1e-6 : 1);
            }))]);
            usedKeywords_.insert(other);
            const std::size_t at = toLower(text).find(keyword);
            text.replace(at, keyword.size(), at == 0 || text[at - 1] == '\n' ? capitalised(other) : other);
        }
        return text;
    }

    /// As many lines as the original's effect has, without keywords before them.
    std::string cutToShape(const std::string& written) const {
        const auto lines = splitLines(written);
        std::vector<std::string> kept;
        for (const std::string_view line : lines) {
            if (kept.size() < splitLines(wording_.effect).size() && !isKeywordLine(line)) {
                kept.emplace_back(line);
            }
        }
        return join(kept, "\n");
    }

    double faultsOf(const Face& face, const std::string& effect) const {
        if (wording_.effect.empty()) {
            return 0;
        }
        const auto lengthOf = [](const std::string& text) { return static_cast<double>(splitWords(text).size()) + 3; };
        const Gist gist = gistOfEffect(effect);
        const double repetition =
            std::ranges::max(mapped(effects_, [&](const Gist& other) { return similarity(gist, other); }));
        const bool isBroken = effect.empty() || !findProblems(schema_, face).empty() ||
                              splitLines(effect).size() != splitLines(wording_.effect).size();
        const bool isOdd = !schema_.rules->findNonsense(face).empty() ||
                           (lengthOf(face[key::kText]) > 10 && facts_.isRealText(*schema_.rules, face)) ||
                           openingOf(effect).empty() != openingOf(wording_.effect).empty();
        double faults = (isBroken ? 8 : 0) + (isOdd ? 2 : 0) + (repetition > 0.4 ? 3 * repetition : 0) +
                        (0.7 * std::abs(std::log(lengthOf(effect) / lengthOf(wording_.effect))));
        if (const auto verdict = isBroken ? std::nullopt : verdictOn(model_, face)) {
            faults += (0.6 * std::abs(verdict->discount - discount_)) + (verdict->offColor.empty() ? 0 : 3);
            faults -= chanceOfColors(face, effect);
        }
        return faults;
    }

    /// How likely the model finds the face's colours for a card that has only this effect.
    double chanceOfColors(Face face, const std::string& effect) const {
        const std::string colors = printedColors(face);
        face.fields.erase(key::kSubtypes);
        face.fields[key::kText] = wording_.before.contains('{') ? std::string(trim(effect)) : face[key::kText];
        const Forecast forecast = forecastField(model_, face, key::kColors);
        const auto found = std::ranges::find(forecast, colors, [](const auto& one) { return toUpper(one.first); });
        return found == forecast.end() ? 0 : found->second;
    }

    const CardModel& model_;
    const CorpusFacts& facts_;
    const Schema& schema_;
    const Face& original_;
    CompletionRequest request_;
    const Job& job_;
    std::shared_ptr<SetContext> context_;
    Wording wording_;
    NamePattern names_;
    Random random_;
    std::vector<Gist> effects_;
    std::set<std::string, std::less<>> usedKeywords_;
    double discount_ = 0;
};

} // namespace

std::string rotateColors(std::string_view text, int steps) {
    static const std::vector<QStringList> wheels{{"W", "U", "B", "R", "G"},
                                                 {"white", "blue", "black", "red", "green"},
                                                 {"White", "Blue", "Black", "Red", "Green"},
                                                 {"Plains", "Island", "Swamp", "Mountain", "Forest"},
                                                 {"Plains", "Islands", "Swamps", "Mountains", "Forests"},
                                                 {"plains", "island", "swamp", "mountain", "forest"}};
    static const QRegularExpression colored(
        R"((?<=[{/])[WUBRG](?=[/}])|(\b|(?<=\bnon))([Ww]hite|[Bb]lue|[Bb]lack|[Rr]ed|[Gg]reen)\b)"
        R"(|\b(Plains|(Island|Swamp|Mountain|Forest)s?)(?=\b|walk|cycling)|\b(plains|island|swamp|mountain|forest)(?=walk))");
    const QString whole = QString::fromStdString(replaceWords(std::string(text), "an Island", "a Island"));
    QString rotated;
    qsizetype done = 0;
    for (const auto& match : colored.globalMatch(whole)) {
        const QStringList& wheel =
            *std::ranges::find_if(wheels, [&](const QStringList& one) { return one.contains(match.captured()); });
        rotated += whole.mid(done, match.capturedStart() - done);
        rotated += wheel[(wheel.indexOf(match.captured()) + steps) % kColors];
        done = match.capturedEnd();
    }
    return replaceWords((rotated + whole.mid(done)).toStdString(), "a Island", "an Island");
}

std::vector<Face> writeCycle(const CardModel& model, const Face& original, CompletionRequest request, const Job& job) {
    const Schema& schema = *model.language().schema;
    if (schema.find(key::kColors) == nullptr) {
        throw Error("a cycle goes round the five colours, which " + schema.title + " does not have");
    }
    if (isUnfinished(schema, original)) {
        throw Error("the card has blanks: complete it before making its cycle");
    }
    const std::string colored = original[key::kManaCost] + original[key::kSubtypes] + original[key::kText];
    if (printedColors(original).size() == kColors ||
        (printedColors(original).empty() && rotateColors(colored, 1) == colored)) {
        throw Error("the card has no colour, or all of them, so it would be the same in each");
    }
    CycleWriter writer(model, original, std::move(request), job);
    std::vector<Face> faces;
    for (int steps = 1; steps < kColors; ++steps) {
        job.progress(static_cast<double>(steps - 1) / (kColors - 1));
        faces.push_back(writer.write(steps));
    }
    return faces;
}

} // namespace triptych::cards
