#include "core/cards/frame/frame_values.h"

#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

FrameValues::FrameValues(const Schema& schema, const Face& face, const std::vector<Keyword>& keywords)
    : schema_(&schema), face_(&face) {
    PrintedText text = printedTextOf(schema, face, keywords);
    values_ = std::move(text.facts);
    values_.insert({{key::kText, std::move(text.rules)},
                    {key::kFlavor, withNameInPlace(face[key::kFlavor], face)},
                    {"typeLine", std::move(text.typeLine)},
                    {"costSymbols", text.cost.empty() ? "" : "{" + join(text.cost, "}{") + "}"},
                    {"stats", join(text.stats, " · ")},
                    {"collectorNumber", face[key::kNumber]},
                    {"setCode", ""},
                    {"setTitle", ""},
                    {"otherSide", ""}});
    if (face.has("stats")) { // A likely name for a column of the designer's own.
        values_.erase("stats");
    }
}

const std::string& FrameValues::operator[](const std::string& key) const {
    if (const auto found = values_.find(key); found != values_.end()) {
        return found->second;
    }
    const Field* field = face_->has(key) || schema_->find(key) != nullptr ? nullptr : schema_->findByAnyName(key);
    return field == nullptr ? (*face_)[key] : (*this)[field->key];
}

bool FrameValues::meets(const Condition& condition) const {
    if (condition.field.empty()) {
        return true;
    }
    const std::string value = toLower((*this)[condition.field]);
    const Field* field = schema_->find(condition.field);
    const bool isList = field == nullptr || field->kind != FieldKind::Choice;
    const std::string words = " " + replaceAll(value, ",", " ") + " ";
    const auto isMet = [&](const std::string& wanted) {
        return value == toLower(wanted) || (isList && words.contains(" " + toLower(wanted) + " "));
    };
    return condition.isNegated !=
           (condition.values.empty() ? !value.empty() : std::ranges::any_of(condition.values, isMet));
}

std::string FrameValues::filled(std::string_view text) const {
    const std::vector<std::string> keys = keysIn(text);
    std::string result;
    bool hasValue = keys.empty();
    for (const std::string& key : keys) {
        const std::size_t at = text.find("[" + key + "]");
        hasValue = hasValue || !(*this)[key].empty();
        result.append(text.substr(0, at)).append((*this)[key]);
        text.remove_prefix(at + key.size() + 2);
    }
    return hasValue ? result.append(text) : "";
}

std::vector<std::string> FrameValues::derivedKeys() const {
    auto keys = mapped(values_, [](const auto& value) { return value.first; });
    std::erase_if(keys, [this](const std::string& key) { return schema_->find(key) != nullptr; });
    return keys;
}

std::vector<std::string> keysIn(std::string_view text) {
    std::vector<std::string> keys;
    for (std::size_t open = text.find('['); open != std::string_view::npos; open = text.find('[', open + 1)) {
        const std::size_t close = text.find_first_of("[]", open + 1);
        if (close != std::string_view::npos && text[close] == ']' && close > open + 1) {
            keys.emplace_back(text.substr(open + 1, close - open - 1));
        }
    }
    return keys;
}

std::vector<std::string> frameKeysOf(const CardSet& set) {
    auto keys = mapped(set.schema->fields, &Field::key);
    for (const Card& card : set.cards) {
        for (const Face& face : card.faces) {
            for (const auto& field : face.fields) {
                if (!std::ranges::contains(keys, field.first)) {
                    keys.push_back(field.first);
                }
            }
        }
    }
    const Face blank;
    keys.append_range(FrameValues(*set.schema, blank).derivedKeys());
    return keys;
}

const FrameLayout& layoutFor(const FrameTemplate& frame, const FrameValues& values, std::size_t faces) {
    for (const FrameLayout& layout : std::span(frame.layouts).subspan(1)) {
        const bool needsFaces = layout.arrangement == FrameLayout::Arrangement::Halves ||
                                std::ranges::any_of(layout.parts, [](const FramePart& part) { return part.face > 0; });
        if ((faces > 1 || !needsFaces) && values.meets(layout.when)) {
            return layout;
        }
    }
    return frame.layouts.front();
}

} // namespace triptych::cards
