#include "core/cards/frame/frame.h"

#include "core/cards/frame/frame_file.h"
#include "core/cards/frame/frame_values.h"
#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

std::filesystem::path bundled(const std::string& name) {
    return resourcePath("cards/frames") / (name + std::string(kFrameSuffix));
}

/// The plain frame has one plate for "[stats]". Up to four numbers get a labelled plate each in its place.
void spreadStats(const Schema& schema, std::vector<FramePart>& parts) {
    constexpr double kGap = 1.2;
    std::vector<const Field*> numbers;
    for (const Field& field : schema.fields) {
        if (field.kind == FieldKind::Number && &field != schema.costField() && !field.isHidden) {
            numbers.push_back(&field);
        }
    }
    if (numbers.size() > 4) {
        return;
    }
    const auto stats = std::ranges::find(parts, "[stats]", &FramePart::text);
    FramePart plate = *stats;
    parts.erase(stats);
    const auto count = static_cast<double>(numbers.size());
    const double width = std::min(20.0, (plate.box.width + kGap) / std::max(count, 1.0));
    plate.box.x += plate.box.width + kGap - count * width;
    plate.box.width = width - kGap;
    for (const Field* field : numbers) {
        plate.text = fmt::format("{} [{}]", replaceAll(field->label, "[", "("), field->key);
        parts.push_back(plate);
        plate.box.x += width;
    }
}

} // namespace

std::shared_ptr<const FrameTemplate> frameOf(const CardSet& set) {
    const auto& frame = set.look.frame ? set.look.frame : set.schema->frame;
    return frame ? frame : defaultFrameFor(*set.schema);
}

std::shared_ptr<const FrameTemplate> defaultFrameFor(const Schema& schema) {
    const bool isBundled =
        schema.isBuiltIn() || (schema.file.empty() && exists(resourcePath("cards/games") / (schema.id + ".json")));
    const std::string name = isBundled ? schema.id : schema.rules->traits().frame;
    return std::make_shared<FrameTemplate>(name.empty() ? plainFrameFor(schema) : readFrameFile(bundled(name)));
}

FrameTemplate plainFrameFor(const Schema& schema) {
    FrameTemplate frame = readFrameFile(bundled("plain"));
    frame.colorBy = schema.sideField() == nullptr ? "" : schema.sideField()->key;
    spreadStats(schema, frame.layouts.front().parts);
    return frame;
}

const std::string* pictureNamed(const FrameTemplate& frame, const std::string& name) {
    const auto found =
        std::ranges::find(frame.pictures, toLower(name), [](const auto& picture) { return toLower(picture.first); });
    return found == frame.pictures.end() ? nullptr : &found->second;
}

std::vector<std::string> findFrameProblems(const FrameTemplate& frame, const CardSet& set) {
    const std::vector<std::string> known = frameKeysOf(set);
    std::vector<std::string> problems;
    const auto need = [&](const std::string& where, const std::string& key) {
        if (!key.empty() && !std::ranges::contains(known, key) && set.schema->findByAnyName(key) == nullptr) {
            problems.push_back(fmt::format("{} uses the field \"{}\", which {} lacks. Its fields are {}", where, key,
                                           set.schema->title, join(mapped(set.schema->fields, &Field::key), ", ")));
        }
    };
    need("\"colorBy\"", frame.colorBy);
    for (std::size_t index = 0; index < frame.looks.size(); ++index) {
        need(fmt::format("look {}", index + 1), frame.looks[index].when.field);
    }
    for (const FrameLayout& layout : frame.layouts) {
        need(fmt::format("the layout \"{}\"", layout.name), layout.when.field);
        for (std::size_t index = 0; index < layout.parts.size(); ++index) {
            const FramePart& part = layout.parts[index];
            const std::string where = fmt::format("part {} of the layout \"{}\"", index + 1, layout.name);
            std::set<std::string> keys{part.when.field, part.repeat};
            keys.insert_range(keysIn(part.text + part.aside));
            std::ranges::for_each(keys, [&](const std::string& key) { need(where, key); });
            if (part.kind == FramePart::Kind::Picture && keysIn(part.text).empty() &&
                pictureNamed(frame, part.text) == nullptr) {
                problems.push_back(
                    fmt::format("{} shows the picture \"{}\", which is not among the frame's", where, part.text));
            }
        }
    }
    return problems;
}

} // namespace triptych::cards
