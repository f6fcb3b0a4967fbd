#include "core/cards/formats/json_import.h"

#include "core/common/mapped.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/io/unpacking_stream.h"

#include <fmt/format.h>

#include <sstream>

namespace triptych::cards {
namespace {

/// Sorted keys: an atomic file has one for each card, and the ordered kind would search them one by one.
using Tree = nlohmann::json;

/// Larger files are read as a stream of UTF-8, one card at a time.
constexpr std::uintmax_t kStreamAbove = 64U << 20U;
constexpr std::uintmax_t kLongestLine = 1U << 20U;

std::string textOf(const Tree& value, const std::string& separator) {
    if (!value.is_array()) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    }
    return join(mapped(value, [&](const Tree& item) { return textOf(item, separator); }), separator);
}

class CardCollector {
public:
    CardCollector(std::filesystem::path file, Import& into) : place_{std::move(file)}, into_(into) {}

    /// Takes each card out of the tree as soon as it is complete, so the tree stays small.
    template <typename Input>
    void collect(Input&& input, int line = 0) {
        place_.line = line;
        const std::size_t before = into_.set.cards.size();
        const Tree rest =
            Tree::parse(std::forward<Input>(input), [this](int depth, Tree::parse_event_t event, Tree& parsed) {
                return keeps(depth, event, parsed);
            });
        if (into_.set.cards.size() == before && rest.is_object() && (line > 0 || rest.empty() || looksLikeCard(rest))) {
            add(rest);
            return;
        }
        if (into_.set.cards.size() == before && !(rest.is_array() && rest.empty()) && !hasCardList_) {
            throw Error(place_, R"(found no cards: expected a card, a list of cards, or one under "data" or "cards")");
        }
        const Tree& set = rest.contains("data") ? rest["data"] : rest;
        if (set.contains("cards") && set.contains("name")) {
            into_.set.title = textOf(set["name"], " ");
            into_.set.code = set.contains("code") ? textOf(set["code"], " ") : "";
        }
    }

private:
    bool keeps(int depth, Tree::parse_event_t event, const Tree& parsed) {
        using enum Tree::parse_event_t;
        if (depth >= limits::kNesting) {
            throw Error(place_, fmt::format("nested deeper than the limit of {}", limits::kNesting));
        }
        if (event == key || event == array_start || event == object_start) {
            keys_.resize(depth + 1);
        }
        if (event == key) {
            keys_.back() = parsed.get<std::string>();
        } else if (event == array_start && listDepth_ < 0) {
            const std::string& name = keys_.back();
            isCardList_ = depth == 0 || name == "data" || name == "cards" || name == "tokens";
            hasCardList_ = hasCardList_ || (isCardList_ && depth > 0);
            listDepth_ = depth;
        } else if (event == array_end && depth == listDepth_) {
            listDepth_ = -1;
        } else if (event == object_end && listDepth_ >= 0 && depth == listDepth_ + 1) {
            // An atomic file lists a card's faces under its name.
            if (isCardList_ || (listDepth_ == 2 && keys_[1] == "data" &&
                                parsed.value("name", Tree(keys_[2])) == keys_[2] && looksLikeCard(parsed))) {
                add(parsed);
                return false;
            }
        }
        return true;
    }

    const std::string& keyFor(const std::string& name) {
        const auto known = columnKeys_.find(name);
        return known != columnKeys_.end() ? known->second : columnKeys_[name] = keyForColumn(*into_.set.schema, name);
    }

    bool looksLikeCard(const Tree& object) {
        return !object.contains("cards") && !object.contains("data") &&
               std::ranges::any_of(object.items(), [this](const auto& item) { return !keyFor(item.key()).empty(); });
    }

    /// A database's identifiers, prices and legalities are no part of a design, so only the game's fields are taken.
    Record recordOf(Tree object) {
        for (const auto& [ofFace, ofCard] : {std::pair("faceName", "name"), std::pair("faceManaValue", "manaValue")}) {
            if (object.contains(ofFace)) {
                object[ofCard] = object[ofFace];
            }
        }
        Record record;
        for (const auto& [name, value] : object.items()) {
            const std::string& key = keyFor(name);
            if (!key.empty() && !value.is_null() && !value.is_object() && (key == name || !object.contains(key))) {
                const Field* field = into_.set.schema->find(key);
                record.emplace_back(key, textOf(value, field == nullptr ? " " : field->separator));
            }
        }
        return record;
    }

    void add(const Tree& object) {
        for (const char* parts : {"card_faces", "faces"}) {
            if (object.contains(parts) && object[parts].is_array() && !object[parts].empty()) {
                addParts(object, object[parts]);
                return;
            }
        }
        // MTGJSON gives each face a record of its own, under the name of the whole card.
        const std::string side = textOf(object.value("side", Tree("")), "");
        const std::string wholeName = textOf(object.value("name", Tree("")), "");
        const auto front = fronts_.find(wholeName);
        if (side.size() == 1 && front != fronts_.end() &&
            into_.set.cards[front->second].faces.size() == static_cast<std::size_t>(side[0] - 'a')) {
            into_.addFace(front->second, recordOf(object), place_);
            return;
        }
        if (side == "a") {
            fronts_[wholeName] = into_.set.cards.size();
        }
        into_.addCard(recordOf(object), place_);
    }

    void addParts(const Tree& whole, const Tree& faces) {
        Tree shared = Tree::object();
        for (const char* name : {"layout", "rarity", "collector_number", "artist"}) {
            shared[name] = whole.value(name, Tree());
        }
        const std::size_t index = into_.set.cards.size();
        for (const Tree& own : faces) {
            Tree face = shared;
            face.update(own);
            if (&own == &faces.front()) {
                into_.addCard(recordOf(face), place_);
            } else if (own.value("name", Tree()) != faces.front().value("name", Tree())) { // Else one card, twice.
                into_.addFace(index, recordOf(face), place_);
            }
        }
    }

    Place place_;
    Import& into_;
    std::vector<std::string> keys_;
    int listDepth_ = -1;
    bool isCardList_ = false;
    bool hasCardList_ = false;
    std::map<std::string, std::string> columnKeys_;
    std::map<std::string, std::size_t> fronts_;
};

std::string readUpTo(std::istream& input, std::uint64_t size) {
    std::string bytes;
    std::array<char, 1U << 16U> piece{};
    while (bytes.size() < size && input.read(piece.data(), piece.size()).gcount() > 0) {
        bytes.append(piece.data(), input.gcount());
    }
    return bytes;
}

/// `start` is the beginning of the file's text, or all of it.
bool isJsonLines(std::string_view start, const std::filesystem::path& file) {
    const std::string suffix = suffixOf(suffixOf(file) == ".gz" ? file.stem() : file);
    const std::size_t lineEnd = trim(start).find('\n');
    return suffix == ".jsonl" || suffix == ".ndjson" ||
           (lineEnd != std::string_view::npos && Tree::accept(trim(start).substr(0, lineEnd)));
}

void importLines(std::istream& input, const std::filesystem::path& file, Import& into) {
    CardCollector collector(file, into);
    int number = 0;
    for (std::string line; std::getline(input, line);) {
        ++number;
        if (trim(line).empty()) {
            continue;
        }
        try {
            parseJson(line, {file, number});
            collector.collect(line, number);
        } catch (const Error& error) {
            into.addCard({{key::kNotes, line}}, error.place());
            into.badCards.push_back({into.set.cards.size() - 1, error});
        }
    }
}

void importFrom(std::istream& input, bool hasLines, const std::filesystem::path& file, Import& into) {
    if (hasLines) {
        importLines(input, file, into);
    } else {
        CardCollector(file, into).collect(input);
    }
}

} // namespace

void importJson(const std::filesystem::path& file, Import& into) {
    try {
        UnpackingStream input(file);
        // Measured first, so that a compression bomb is refused before it takes any memory.
        if (is_regular_file(file) && unpackedSize(file) > kStreamAbove) {
            UnpackingStream fromStart(file);
            importFrom(fromStart, isJsonLines(readUpTo(input, kLongestLine), file), file, into);
        } else {
            std::istringstream whole(decodeText(readUpTo(input, limits::kUnpackedBytes), file));
            importFrom(whole, isJsonLines(whole.view(), file), file, into);
        }
    } catch (const Tree::exception& error) {
        throw Error({file}, "not valid JSON: " + causeOf(error).substr(0, 300));
    }
}

} // namespace triptych::cards
