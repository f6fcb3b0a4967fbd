#include "core/cards/themes/cycle_names.h"

#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

namespace triptych::cards {
namespace {

std::string titleIn(const std::string& name) {
    return name.substr(name.contains(", ") ? name.find(", ") + 2 : 0);
}

} // namespace

NamePattern::NamePattern(const std::string& name) : hasOwnName_(name.contains(", ")) {
    static const Pattern leading(R"(\A.+? (of|from|to|in|the)(?= ))");
    const std::string title = titleIn(name);
    shared_ = leading.firstMatchIn(title);
    isSharedFirst_ = !shared_.empty();
    if (!isSharedFirst_ && !isMereMark(title)) {
        shared_ = title.substr(title.rfind(' ') + 1);
    }
}

std::string NamePattern::filledFrom(const std::string& name, bool isFussy) const {
    static const Pattern ending(R"( (of|from|to|in) \K.+)");
    const std::string title = titleIn(name);
    const std::vector<std::string> words = splitWords(title);
    if (words.empty() || (hasOwnName_ && title == name) || title.contains(shared_)) {
        return "";
    }
    const std::string own = hasOwnName_ ? name.substr(0, name.size() - title.size()) : "";
    if (!isSharedFirst_) {
        return words.size() == 2 && words.front() != "The" && words.front() != "the"
                   ? own + words.front() + " " + shared_
                   : "";
    }
    const std::string tail = ending.firstMatchIn(title);
    if (shared_.ends_with(" the")) {
        const bool isApt = title.contains(" the " + words.back());
        return isApt || !isFussy ? own + shared_ + " " + words.back() : "";
    }
    return tail.empty() && isFussy ? "" : own + shared_ + " " + (tail.empty() ? "the " + words.back() : tail);
}

std::string NamePattern::nameFor(const CardModel& model, CompletionRequest request, const Job& job) const {
    constexpr int kNames = 12;
    const CorpusFacts& facts = model.language().facts;
    request.given.fields.erase(key::kName);
    request.count = shared_.empty() ? 1 : kNames;
    const std::vector<Completion> named = completeCard(model, request, job);
    for (const bool isFussy : {true, false}) {
        for (Completion completion : shared_.empty() ? std::span<const Completion>() : named) {
            const std::string name = filledFrom(completion.face[key::kName], isFussy);
            completion.face.fields[key::kName] = replaceAll(name, shared_, "");
            if (!name.empty() && !facts.isRealName(name) && !request.set->hasName(name) &&
                !facts.isMisnamed(completion.face)) {
                return name;
            }
        }
    }
    return named.front().face[key::kName];
}

} // namespace triptych::cards
