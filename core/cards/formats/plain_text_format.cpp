#include "core/cards/formats/plain_text_format.h"

#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

class BlockReader {
public:
    explicit BlockReader(const Schema& schema) : schema_(schema) {}

    void read(std::string_view line, bool isLast) {
        const bool isFirst = record_.empty() && text_.empty();
        const std::size_t colon = line.find(':');
        if (colon != std::string_view::npos && colon > 1 && !keyForColumn(schema_, line.substr(0, colon)).empty() &&
            !line.starts_with('{')) {
            record_.emplace_back(line.substr(0, colon), trim(line.substr(colon + 1)));
        } else if (schema_.rules->readPostedLine({line, isFirst, isLast, text_}, record_)) {
            return;
        } else if (isFirst) {
            record_.emplace_back(key::kName, line);
        } else {
            text_.emplace_back(line);
        }
    }

    Record finish() {
        if (!text_.empty()) {
            record_.emplace_back(key::kText, join(text_, "\n"));
        }
        return record_;
    }

private:
    const Schema& schema_;
    Record record_;
    std::vector<std::string> text_;
};

} // namespace

void importPlainText(std::string_view text, const std::filesystem::path& file, Import& into) {
    const auto lines = splitLines(text);
    const auto isGap = [](std::string_view line) {
        return trim(line).find_first_not_of("-=_") == std::string_view::npos;
    };
    std::vector<std::ranges::subrange<decltype(lines.begin())>> blocks;
    for (auto first = std::ranges::find_if_not(lines, isGap); first != lines.end();) {
        const auto end = blocks.emplace_back(first, std::find_if(first, lines.end(), isGap)).end();
        first = std::find_if_not(end, lines.end(), isGap);
    }
    requireRoomForCards(blocks.size(), file);
    for (const auto [first, end] : blocks) {
        const Place place{file, static_cast<int>(first - lines.begin()) + 1};
        // A line "//" starts the card's next face.
        for (auto start = first; start < end;) {
            const auto faceEnd = std::find_if(start, end, [](std::string_view line) { return trim(line) == "//"; });
            BlockReader reader(*into.set.schema);
            for (auto line = start; line != faceEnd; ++line) {
                reader.read(trim(*line), std::next(line) == faceEnd);
            }
            if (start == first) {
                into.addCard(reader.finish(), place);
            } else {
                into.addFace(into.set.cards.size() - 1, reader.finish(), place);
            }
            start = faceEnd == end ? end : std::next(faceEnd);
        }
    }
}

std::string formatPlainText(const Schema& schema, const Card& card) {
    const auto faces = mapped(card.faces, [&](const Face& face) {
        std::vector<std::string> lines = schema.rules->postedLines(schema, face);
        std::erase(lines, "");
        return join(lines, "\n");
    });
    return join(faces, "\n//\n");
}

} // namespace triptych::cards
