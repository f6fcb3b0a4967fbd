#include "core/levels/formats/common/json_text.h"

#include <optional>
#include <utility>

namespace triptych::levels {
namespace {

constexpr std::string_view kSpace = " \t\n";
const Json kAbsent(Json::value_t::discarded); // Equal to nothing.
/// How far down a list an item is looked for. Beyond it the result is as right, and only the diff is longer.
constexpr std::size_t kFarthestMatch = 500;

/// The length of a row, if this object holds a grid of tiles.
std::size_t columnsOf(const Json& object) {
    const auto width = object.find("width");
    return width != object.end() && width->is_number_integer() && *width > 0 ? width->get<std::size_t>() : 0;
}

/// `line` is a line break with the indentation of the line on which the value starts.
void print(const Json& json, const std::string& line, std::string_view unit, std::size_t columns, std::string& text) {
    const bool numbers = json.is_array() && !json.empty() && json.front().is_number();
    if (json.is_primitive() || json.empty() || (numbers && (columns == 0 || json.size() <= 2))) {
        text += dumpJson(json);
        return;
    }
    const std::string inner = line + std::string(unit);
    text += json.is_array() ? '[' : '{';
    std::size_t count = 0;
    for (auto item = json.begin(); item != json.end(); ++item, ++count) {
        text += count == 0 ? "" : ",";
        text += numbers && count % columns != 0 ? "" : inner;
        text += json.is_array() ? "" : dumpJson(item.key()) + ": ";
        print(*item, inner, unit, columnsOf(json), text);
    }
    text += line + (json.is_array() ? ']' : '}');
}

/// The value with which the text begins.
std::string_view firstValue(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            while (text[++at] != '"') {
                at += text[at] == '\\' ? 1 : 0;
            }
        } else if (letter == '[' || letter == '{') {
            ++depth;
        } else if (depth == 0 && std::string_view(",:]} \t\n").contains(letter)) {
            return text.substr(0, at);
        } else if (letter == ']' || letter == '}') {
            --depth;
        }
    }
    return text;
}

/// The text of a list or an object, cut into its pieces.
struct Container {
    struct Item {
        std::string_view gap; ///< From the bracket or the item before it.
        std::string_view key;
        std::string_view colon;
        std::string_view value;
    };

    explicit Container(std::string_view text) : closing(text.substr(1)) {
        const auto take = [this](std::size_t length) {
            return std::exchange(closing, closing.substr(length)).substr(0, length);
        };
        while (closing.find_first_not_of(kSpace) + 1 < closing.size()) {
            Item& item = items.emplace_back(Item{.gap = take(closing.find_first_not_of(", \t\n"))});
            if (text.front() == '{') {
                item.key = take(firstValue(closing).size());
                item.colon = take(closing.find_first_not_of(": \t\n"));
            }
            item.value = take(firstValue(closing).size());
        }
    }

    /// What comes before the item that is written at `place`, and that stood at `oldPlace` or is put there.
    std::string gapAt(std::size_t place, std::size_t oldPlace) const {
        if (place == 0 || items.size() == 1) {
            return (place == 0 ? "" : ",") + std::string(items.front().gap);
        }
        return std::string(items[std::clamp<std::size_t>(oldPlace, 1, items.size() - 1)].gap);
    }

    std::vector<Item> items;
    std::string_view closing;
};

/// The place of an item in a list, at `from` or soon after.
std::optional<std::size_t> placeOf(const Json& item, const Json& list, std::size_t from) {
    for (std::size_t place = from; place < std::min(list.size(), from + kFarthestMatch); ++place) {
        if (list[place] == item) {
            return place;
        }
    }
    return std::nullopt;
}

/// What an item is known by in its list, whatever else of it changes; null if it has no such thing.
Json identityOf(const Json& item) {
    return item.is_object() ? item.value("iid", item.value("id", Json())) : Json();
}

class Patcher {
public:
    explicit Patcher(std::string_view text) {
        const std::size_t start = text.find_first_not_of(kSpace);
        value_ = firstValue(text.substr(start));
        result_ = text.substr(0, start);
        tail_ = text.substr(start + value_.size());
        if (const std::size_t line = value_.find('\n'); line != std::string_view::npos) {
            unit_ = value_.substr(line + 1, value_.find_first_not_of(" \t", line + 1) - line - 1);
        }
    }

    std::string patched(const Json& before, const Json& after) && {
        patch(value_, before, after, 0);
        return std::move(result_.append(tail_));
    }

private:
    void patch(std::string_view text, const Json& before, const Json& after, std::size_t columns) {
        if (before == after) {
            result_ += text;
            return;
        }
        const bool objects = text.front() == '{' && before.is_object() && after.is_object();
        const bool lists = text.front() == '[' && before.is_array() && after.is_array();
        const Container old(objects || lists ? text : "[]");
        if (old.items.empty() || after.empty() || (lists && old.items.size() != before.size())) {
            printNew(after, columns);
            return;
        }
        result_ += text.front();
        if (objects) {
            patchObject(old, before, after);
        } else if (after.front().is_number()) {
            patchNumbers(old, before, after, columns);
        } else {
            patchList(old, before, after);
        }
        result_ += old.closing;
    }

    void patchObject(const Container& old, const Json& before, const Json& after) {
        std::vector<std::string> keys;
        std::size_t written = 0;
        for (const Container::Item& item : old.items) {
            const std::string& key = keys.emplace_back(Json::parse(item.key).get<std::string>());
            if (before.contains(key) && !after.contains(key)) {
                continue;
            }
            result_.append(old.gapAt(written++, keys.size() - 1)).append(item.key).append(item.colon);
            if (after.contains(key)) {
                patch(item.value, before.contains(key) ? before[key] : kAbsent, after[key], columnsOf(after));
            } else {
                result_ += item.value;
            }
        }
        for (const auto& [key, value] : after.items()) {
            if (!std::ranges::contains(keys, key) && (!before.contains(key) || before[key] != value)) {
                result_.append(old.gapAt(written++, keys.size())).append(dumpJson(key)).append(old.items.back().colon);
                printNew(value, columnsOf(after));
            }
        }
    }

    /// A grid of another size is broken into its new rows, if it was in rows at all.
    void patchNumbers(const Container& old, const Json& before, const Json& after, std::size_t columns) {
        const auto breaks = [](const Container::Item& item) { return item.gap.contains('\n'); };
        const auto rowStart = std::find_if(old.items.begin() + 1, old.items.end(), breaks);
        const bool resized = before.size() != after.size();
        for (std::size_t place = 0; place < after.size(); ++place) {
            const bool startsRow = columns > 0 && place % columns == 0 && rowStart != old.items.end();
            const auto rowPlace = static_cast<std::size_t>(startsRow ? rowStart - old.items.begin() : 1);
            result_ += old.gapAt(place, resized ? rowPlace : place);
            if (place < before.size() && before[place] == after[place]) {
                result_ += old.items[place].value;
            } else {
                result_ += dumpJson(after[place]);
            }
        }
    }

    /// A new item is written as a change to its neighbour, which gives it the neighbour's layout.
    void patchList(const Container& old, const Json& before, const Json& after) {
        std::size_t next = 0;
        for (std::size_t place = 0; place < after.size(); ++place) {
            auto same = placeOf(after[place], before, next);
            const Json identity = same ? Json() : identityOf(after[place]);
            if (const auto twin = identity.is_null()
                                      ? before.end()
                                      : std::find_if(before.begin(), before.end(),
                                                     [&](const Json& item) { return identityOf(item) == identity; });
                twin != before.end()) {
                same = twin - before.begin();
            }
            const std::size_t model = same.value_or(std::min(next, before.size() - 1));
            result_ += old.gapAt(place, model);
            patch(old.items[model].value, before[model], after[place], 0);
            if (same || (identity.is_null() && !placeOf(before[model], after, place + 1))) {
                next = model + 1;
            }
        }
    }

    void printNew(const Json& json, std::size_t columns) {
        if (!unit_ || json.is_primitive()) {
            result_ += dumpJson(json);
            return;
        }
        const std::size_t line = result_.rfind('\n') + 1;
        const std::size_t depth = result_.find_first_not_of(" \t", line) - line;
        print(json, "\n" + result_.substr(line, depth), *unit_, columns, result_);
    }

    std::string_view value_;
    std::string_view tail_;
    std::optional<std::string_view> unit_; ///< One step of indentation; nothing if the text is on one line.
    std::string result_;
};

} // namespace

std::string prettyJson(const Json& json) {
    std::string text;
    print(json, "\n", " ", 0, text);
    return text + "\n";
}

std::string patchedJson(std::string_view text, const Json& before, const Json& after) {
    return Patcher(text).patched(before, after);
}

} // namespace triptych::levels
