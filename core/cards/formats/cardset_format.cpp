#include "core/cards/formats/cardset_format.h"

#include "core/cards/frame/frame_file.h"
#include "core/cards/games/games.h"
#include "core/cards/mana_cost.h"
#include "core/io/base64.h"
#include "core/io/json_numbers.h"
#include "core/io/limits.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cards {
namespace {

constexpr std::string_view kFormat = "triptych-cardset";
constexpr int kVersion = 1;

std::string bytesOf(const Json& base64) {
    const auto bytes = decodeBase64(base64.get<std::string>());
    if (!bytes) {
        throw Error("an embedded file is damaged");
    }
    return *bytes;
}

std::string textOf(const Field* field, const Json& value) {
    if (value.is_array() && field != nullptr) {
        return join(value.get<std::vector<std::string>>(), field->kind == FieldKind::Words ? field->separator : "");
    }
    return value.is_number() ? value.dump() : value.get<std::string>();
}

Json writeFace(const Schema& schema, const Face& face) {
    const Json typed = schema.rules->toJson(schema, face);
    Json json = Json::object();
    for (const auto& [key, value] : face.fields) {
        if (const Field* field = schema.find(key); field == nullptr) {
            json["extra"][key] = value;
        } else {
            // A value that was kept as its file had it may not survive MTGJSON's types.
            json[key] = typed.contains(key) && textOf(field, typed[key]) == value ? typed[key] : Json(value);
        }
    }
    if (!face.generated.empty()) {
        json["generated"] = face.generated;
    }
    if (!face.hiddenReminders.empty()) {
        json["hiddenReminders"] = face.hiddenReminders;
    }
    if (!face.art.empty()) {
        json["art"] = encodeBase64(face.art);
    }
    if (face.artView != ArtView()) {
        json["artView"] = {{"zoom", face.artView.zoom}, {"x", face.artView.x}, {"y", face.artView.y}};
    }
    for (const auto& [words, occurrence, isBold] : face.emphases) {
        json["emphases"].push_back({{"words", words}, {"occurrence", occurrence}, {"bold", isBold}});
    }
    return json;
}

Face readFace(const Schema& schema, const Json& json) {
    if (!json.is_object()) {
        throw Error("a card should be an object");
    }
    Face face;
    for (const auto& [key, value] : json.items()) {
        if (key == "extra") {
            face.fields.insert_range(value.get<std::map<std::string, std::string>>());
        } else if (key == "generated") {
            face.generated.insert_range(value.get<std::vector<std::string>>());
        } else if (key == "hiddenReminders") {
            value.get_to(face.hiddenReminders);
        } else if (key == "artView" && value.is_object()) {
            face.artView = ArtView{value.value("zoom", 1.0), value.value("x", 0.5), value.value("y", 0.5)}.clamped();
        } else if (key == "emphases" && value.is_array()) {
            for (const Json& one : value) {
                const int occurrence = wholeNumber(one.value("occurrence", Json(0)));
                face.emphases.push_back({one.value("words", ""), occurrence, one.value("bold", false)});
            }
        } else if (key == "art") {
            face.art = bytesOf(value);
        } else if (key != "otherFaces" && key != "preserved" && !value.is_null()) {
            face.fields[key] = textOf(schema.find(key), value);
        }
    }
    return face;
}

Card readCard(const Schema& schema, const Json& json) {
    Card card{{readFace(schema, json)}};
    for (const Json& face : json.value("otherFaces", Json::array())) {
        card.faces.push_back(readFace(schema, face));
    }
    card.preserved = json.value("preserved", card.preserved);
    // Earlier sets have what an import preserved among their extra fields.
    std::erase_if(card.front().fields, [&](const auto& field) {
        return field.first.starts_with("mse:") && card.preserved.insert(field).second;
    });
    return card;
}

SetPlan readPlan(const Json& json) {
    for (const auto& [group, counts] : json.items()) {
        for (const auto& [measure, count] : counts.items()) {
            if (!count.is_number_unsigned() || count > limits::kCards) {
                throw Error(fmt::format("the plan's \"{}\" for \"{}\" is no number of cards", measure, group));
            }
        }
    }
    return json.get<SetPlan>();
}

Keyword readKeyword(const Json& json) {
    const std::string name = json.at("name").get<std::string>();
    const Json share = json.value("share", Json(0U));
    if (!share.is_number_unsigned() || share > 100) {
        throw Error(fmt::format("the share of \"{}\" should be a whole number from 0 to 100", name));
    }
    const std::string colors = json.value("colors", "");
    if (colors.find_first_not_of(kColorLetters) != std::string::npos) {
        throw Error(fmt::format("the colours of \"{}\" should be letters from WUBRG", name));
    }
    return {.name = name,
            .reminder = json.value("reminder", ""),
            .match = json.value("match", ""),
            .share = share.get<int>(),
            .types = json.value("types", std::vector<std::string>()),
            .colors = colors};
}

Json writeKeyword(const Keyword& keyword) {
    Json json{{"name", keyword.name}, {"reminder", keyword.reminder}};
    if (!keyword.match.empty()) {
        json["match"] = keyword.match;
    }
    if (keyword.share > 0 || !keyword.types.empty() || !keyword.colors.empty()) {
        json.update({{"share", keyword.share}, {"types", keyword.types}, {"colors", keyword.colors}});
    }
    return json;
}

Archetypes readArchetypes(const Json& json) {
    Archetypes archetypes;
    for (const auto& [pair, archetype] : json.items()) {
        if (pair.size() != 2 || colorsAmong(pair).size() != 2) {
            throw Error(fmt::format("\"{}\" is no pair of colours", pair));
        }
        archetypes[colorsAmong(pair)] = {archetype.value("brief", ""), archetype.value("keyword", "")};
    }
    return archetypes;
}

World readWorld(const Json& json) {
    const std::vector<std::string> none;
    return {json.value("places", none), json.value("factions", none), json.value("people", none)};
}

std::shared_ptr<const Schema> readGame(const Json& json, const std::filesystem::path& file) {
    if (!json.contains("schema")) {
        return std::make_shared<Schema>(loadSchema(json.at("game").get<std::string>()));
    }
    auto schema = std::make_shared<Schema>(parseSchema(dumpJson(json["schema"], 2), file));
    schema->file = json.value("schemaFile", "");
    if (json.contains("gameFrame")) {
        schema->frame = std::make_shared<FrameTemplate>(parseFrame(json["gameFrame"], file));
    }
    return schema;
}

} // namespace

void parseCardSet(std::string_view text, const std::filesystem::path& file, Import& into) {
    const Json json = parseJson(text, {file});
    requireFormat(json, kFormat, kVersion, file);
    CardSet& set = into.set;
    std::string where;
    try {
        set.schema = readGame(json, file);
        set.title = json.value("title", "");
        set.code = json.value("code", "");
        for (const Json& keyword : json.value("keywords", Json::array())) {
            set.keywords.push_back(readKeyword(keyword));
        }
        where = "the archetypes: ";
        set.archetypes = readArchetypes(json.value("archetypes", Json::object()));
        where = "the world: ";
        set.world = readWorld(json.value("world", Json::object()));
        where.clear();
        set.look.symbol = bytesOf(json.value("symbol", Json("")));
        if (json.contains("frame")) {
            where = "the frame: ";
            set.look.frame = std::make_shared<FrameTemplate>(parseFrame(json["frame"], file));
            where.clear();
        }
        set.plan = readPlan(json.value("plan", Json::object()));
        const Json preserved = json.value("preserved", Json::object());
        for (const auto& [name, bytes] : preserved.items()) {
            set.preserved[name] = bytesOf(bytes);
        }
        requireRoomForCards(json.at("cards").size(), file);
        for (const Json& stored : json["cards"]) {
            where = fmt::format("card {}: ", set.cards.size() + 1);
            set.cards.push_back(readCard(*set.schema, stored));
        }
    } catch (const Json::exception& error) {
        throw Error({file}, where + causeOf(error));
    } catch (const Error& error) {
        throw Error({file}, where + error.cause());
    }
}

std::string formatCardSet(const CardSet& set) {
    const Schema& schema = *set.schema;
    Json json{
        {"format", kFormat}, {"version", kVersion}, {"game", schema.id}, {"title", set.title}, {"code", set.code}};
    if (!schema.isBuiltIn()) {
        json["schema"] = parseJson(schema.source, {});
        json["schemaFile"] = schema.file.empty() ? "" : absolute(schema.file).string();
        if (schema.frame && *schema.frame != *defaultFrameFor(schema)) {
            json["gameFrame"] = frameToJson(*schema.frame);
        }
    }
    if (set.look.frame) {
        json["frame"] = frameToJson(*set.look.frame);
    }
    if (!set.look.symbol.empty()) {
        json["symbol"] = encodeBase64(set.look.symbol);
    }
    json["keywords"] = Json::array();
    for (const Keyword& keyword : set.keywords) {
        json["keywords"].push_back(writeKeyword(keyword));
    }
    for (const auto& [pair, archetype] : set.archetypes) {
        json["archetypes"][pair] = {{"brief", archetype.brief}, {"keyword", archetype.keyword}};
    }
    if (const auto& [places, factions, people] = set.world; set.world != World()) {
        json["world"] = {{"places", places}, {"factions", factions}, {"people", people}};
    }
    if (!set.plan.empty()) {
        json["plan"] = set.plan;
    }
    json["cards"] = Json::array();
    for (const Card& card : set.cards) {
        Json stored = writeFace(schema, card.front());
        for (const Face& face : std::span(card.faces).subspan(1)) {
            stored["otherFaces"].push_back(writeFace(schema, face));
        }
        if (!card.preserved.empty()) {
            stored["preserved"] = card.preserved;
        }
        json["cards"].push_back(std::move(stored));
    }
    for (const auto& [name, bytes] : set.preserved) {
        json["preserved"][name] = encodeBase64(bytes);
    }
    return dumpJson(json, 1) + '\n';
}

} // namespace triptych::cards
