#include "core/cards/frame/frame_file.h"

#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/json_numbers.h"
#include "core/io/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr std::string_view kFormat = "triptych-card-frame";
constexpr double kLongestSide = 300;

constexpr auto namesOf(FramePart::Kind /*kind*/) {
    return std::array{"shape", "line", "paragraphs", "art", "picture", "setSymbol"};
}
constexpr auto namesOf(FramePart::Shape /*shape*/) {
    return std::array{"box", "arch", "oval", "hexagon", "diamond", "shield", "banner", "cut"};
}
constexpr auto namesOf(FramePart::Align /*align*/) {
    return std::array{"left", "center", "right"};
}
constexpr auto namesOf(FramePart::Rows /*rows*/) {
    return std::array{"plain", "bands", "timeline"};
}
constexpr auto namesOf(FrameLayout::Arrangement /*arrangement*/) {
    return std::array{"upright", "sideways", "halves"};
}

// Each struct's keys are listed once, for reading and for writing.

void eachKey(std::type_identity<Condition> /*of*/, const auto& visit) {
    visit("field", &Condition::field);
    visit("is", &Condition::values);
    visit("not", &Condition::isNegated);
}

void eachKey(std::type_identity<FramePart> /*of*/, const auto& visit) {
    visit("kind", &FramePart::kind);
    visit("box", &FramePart::box);
    visit("text", &FramePart::text);
    visit("aside", &FramePart::aside);
    visit("when", &FramePart::when);
    visit("face", &FramePart::face);
    visit("upsideDown", &FramePart::isUpsideDown);
    visit("shape", &FramePart::shape);
    visit("radius", &FramePart::radius);
    visit("fill", &FramePart::fill);
    visit("stroke", &FramePart::stroke);
    visit("strokeWidth", &FramePart::strokeWidth);
    visit("opacity", &FramePart::opacity);
    visit("color", &FramePart::color);
    visit("font", &FramePart::font);
    visit("size", &FramePart::size);
    visit("bold", &FramePart::isBold);
    visit("italic", &FramePart::isItalic);
    visit("align", &FramePart::align);
    visit("padding", &FramePart::padding);
    visit("rows", &FramePart::rows);
    visit("yields", &FramePart::yields);
    visit("repeat", &FramePart::repeat);
}

void eachKey(std::type_identity<FrameLayout> /*of*/, const auto& visit) {
    visit("name", &FrameLayout::name);
    visit("when", &FrameLayout::when);
    visit("arrangement", &FrameLayout::arrangement);
    visit("parts", &FrameLayout::parts);
}

void eachKey(std::type_identity<FrameLook> /*of*/, const auto& visit) {
    visit("when", &FrameLook::when);
    visit("colors", &FrameLook::colors);
}

void eachKey(std::type_identity<FrameTemplate> /*of*/, const auto& visit) {
    visit("width", &FrameTemplate::width);
    visit("height", &FrameTemplate::height);
    visit("colorBy", &FrameTemplate::colorBy);
    visit("looks", &FrameTemplate::looks);
    visit("layouts", &FrameTemplate::layouts);
}

template <typename Value>
concept HasKeys = std::same_as<Value, Condition> || std::same_as<Value, FramePart> || std::same_as<Value, FrameLook> ||
                  std::same_as<Value, FrameLayout> || std::same_as<Value, FrameTemplate>;
template <typename Value>
concept ListOfObjects = HasKeys<typename Value::value_type>;

void requireRange(std::string_view key, double value, double least, double most) {
    if (value < least || value > most) {
        throw Error(fmt::format("\"{}\" is {}, and must be from {} to {}", key, value, least, most));
    }
}

void requireColor(const std::string& color, bool mayBeNamed) {
    const bool isHex = color.size() == 7 && color[0] == '#' &&
                       color.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
    const bool isNamed =
        color.empty() || std::ranges::contains(kFrameColors, color) || std::ranges::contains(kMixedColors, color);
    if (!isHex && !(mayBeNamed && isNamed)) {
        const std::string names = fmt::format(", {}, {}", fmt::join(kFrameColors, ", "), fmt::join(kMixedColors, ", "));
        throw Error(fmt::format("\"{}\" is not a colour: use #rrggbb{}", color, mayBeNamed ? names : ""));
    }
}

void check(const Condition& /*condition*/) {}
void check(const FrameLayout& /*layout*/) {}

void check(const FramePart& part) {
    for (const std::string* color : {&part.fill, &part.stroke, &part.color}) {
        requireColor(*color, true);
    }
    requireRange("size", part.size, 1, 300);
    requireRange("opacity", part.opacity, 0, 1);
    requireRange("face", part.face, 0, 25);
    for (const auto& [key, length] : {std::pair("radius", part.radius), std::pair("strokeWidth", part.strokeWidth),
                                      std::pair("padding", part.padding), std::pair("yields", part.yields)}) {
        requireRange(key, length, 0, kLongestSide);
    }
}

void check(const FrameLook& look) {
    for (const auto& [name, color] : look.colors) {
        if (!std::ranges::contains(kFrameColors, name)) {
            throw Error(fmt::format("\"{}\" is none of the colours {}", name, fmt::join(kFrameColors, ", ")));
        }
        requireColor(color, false);
    }
}

void check(const FrameTemplate& frame) {
    requireRange("width", frame.width, 20, kLongestSide);
    requireRange("height", frame.height, 20, kLongestSide);
    if (frame.layouts.empty()) {
        throw Error("a frame needs at least one of \"layouts\"");
    }
}

/// Puts `where` before the cause of what `action` throws.
void within(const std::string& where, const auto& action) {
    try {
        action();
    } catch (const Json::exception& error) {
        throw Error(where + causeOf(error));
    } catch (const Error& error) {
        throw Error(where + error.cause());
    }
}

template <typename Value>
void read(const Json& json, const std::string& key, Value& value);

template <HasKeys Value>
void readObject(const Json& json, Value& value) {
    if (!json.is_object()) {
        throw Error("this should be an object");
    }
    std::vector<std::string> known;
    eachKey(std::type_identity<Value>(), [&](const std::string& key, auto member) {
        known.push_back(key);
        if (json.contains(key)) {
            read(json[key], key, value.*member);
        }
    });
    for (const auto& item : json.items()) {
        if (!std::ranges::contains(known, item.key())) {
            throw Error(fmt::format("\"{}\" is none of the keys {}", item.key(), join(known, ", ")));
        }
    }
    check(value);
}

template <typename Value>
void readValue(const Json& json, Value& value) {
    if constexpr (HasKeys<Value>) {
        readObject(json, value);
    } else if constexpr (std::is_enum_v<Value>) {
        const auto names = namesOf(value);
        const auto* found = std::ranges::find(names, json.get<std::string>());
        if (found == names.end()) {
            throw Error(fmt::format("{} is none of {}", dumpJson(json), fmt::join(names, ", ")));
        }
        value = static_cast<Value>(found - names.begin());
    } else if constexpr (std::same_as<Value, FrameBox>) {
        const auto sides = json.get<std::vector<double>>();
        if (sides.size() != 4) {
            throw Error("this should be x, y, width and height, in millimetres");
        }
        value = {sides[0], sides[1], sides[2], sides[3]};
        requireRange("x", value.x, -kLongestSide, kLongestSide);
        requireRange("y", value.y, -kLongestSide, kLongestSide);
        requireRange("width", value.width, 0.1, 2 * kLongestSide);
        requireRange("height", value.height, 0.1, 2 * kLongestSide);
    } else if constexpr (std::same_as<Value, std::vector<std::string>>) {
        for (const Json& item : json) { // A lone value counts as a list of one.
            value.push_back(item.is_number() ? item.dump() : item.get<std::string>());
        }
    } else if constexpr (std::same_as<Value, int>) {
        value = wholeNumber(json);
    } else {
        json.get_to(value);
    }
}

template <typename Value>
void read(const Json& json, const std::string& key, Value& value) {
    if constexpr (ListOfObjects<Value>) {
        for (const Json& item : json) {
            within(fmt::format("{} {}: ", key.substr(0, key.size() - 1), value.size() + 1),
                   [&] { readObject(item, value.emplace_back()); });
        }
    } else {
        within(fmt::format("\"{}\": ", key), [&] { readValue(json, value); });
    }
}

template <typename Value>
Json written(const Value& value) {
    Json json = ListOfObjects<Value> ? Json::array() : Json::object();
    if constexpr (HasKeys<Value>) {
        eachKey(std::type_identity<Value>(), [&](const char* key, auto member) {
            if (value.*member != Value().*member) {
                json[key] = written(value.*member);
            }
        });
    } else if constexpr (ListOfObjects<Value>) {
        for (const auto& item : value) {
            json.push_back(written(item));
        }
    } else if constexpr (std::is_enum_v<Value>) {
        json = namesOf(value).at(static_cast<std::size_t>(value));
    } else if constexpr (std::same_as<Value, FrameBox>) {
        json = {value.x, value.y, value.width, value.height};
    } else {
        json = value;
    }
    return json;
}

std::string readPicture(const Json& source, const std::filesystem::path& folder) {
    if (source.is_object()) {
        const auto bytes = decodeBase64(source.at("base64").get<std::string>());
        return bytes ? *bytes : throw Error("its data is damaged");
    }
    const std::filesystem::path file = folder / replaceAll(source.get<std::string>(), "\\", "/");
    if (!std::ranges::contains(std::array{".png", ".jpg", ".jpeg", ".svg", ".webp", ".bmp", ".gif"}, suffixOf(file))) {
        throw Error(fmt::format("{} is not a PNG, JPEG, SVG, WebP, BMP or GIF file", file.string()));
    }
    try {
        return readFile(file);
    } catch (const Error& error) {
        throw Error(error.what());
    }
}

} // namespace

FrameTemplate parseFrame(const Json& json, const std::filesystem::path& file) {
    requireFormat(json, kFormat, 1, file);
    FrameTemplate frame;
    Json body = json;
    for (const char* key : {"format", "version", "pictures"}) {
        body.erase(key);
    }
    try {
        readObject(body, frame);
        const Json pictures = json.value("pictures", Json::object());
        for (const auto& picture : pictures.items()) {
            within(fmt::format("the picture \"{}\": ", picture.key()),
                   [&] { frame.pictures[picture.key()] = readPicture(picture.value(), file.parent_path()); });
        }
    } catch (const Error& error) {
        throw Error({file}, error.cause());
    }
    return frame;
}

Json frameToJson(const FrameTemplate& frame) {
    Json json{{"format", kFormat}, {"version", 1}};
    json.update(written(frame));
    for (const auto& [name, bytes] : frame.pictures) {
        json["pictures"][name]["base64"] = encodeBase64(bytes);
    }
    return json;
}

FrameTemplate readFrameFile(const std::filesystem::path& file) {
    return parseFrame(parseJson(readTextFile(file), {file}), file);
}

void writeFrameFile(const FrameTemplate& frame, const std::filesystem::path& file) {
    writeFileAtomically(file, dumpJson(frameToJson(frame), 1) + '\n');
}

std::shared_ptr<const FrameTemplate> readFrameFor(const CardSet& set, const std::filesystem::path& file) {
    auto frame = std::make_shared<const FrameTemplate>(readFrameFile(file));
    if (const auto problems = findFrameProblems(*frame, set); !problems.empty()) {
        throw Error({file}, problems.front());
    }
    return frame;
}

std::filesystem::path frameFileOf(std::filesystem::path schemaFile) {
    return schemaFile.replace_extension(kFrameSuffix);
}

} // namespace triptych::cards
