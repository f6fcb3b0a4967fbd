#include "core/cards/games/games.h"

#include "core/cards/completion/intent.h"
#include "core/cards/frame/frame_file.h"
#include "core/cards/magic/judge/magic_judge.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

const std::map<std::string, FieldKind> kKinds{{"name", FieldKind::Name},   {"choice", FieldKind::Choice},
                                              {"words", FieldKind::Words}, {"number", FieldKind::Number},
                                              {"text", FieldKind::Text},   {"manaCost", FieldKind::ManaCost},
                                              {"note", FieldKind::Note}};

FieldKind parseKind(const std::string& name) {
    if (!kKinds.contains(name)) {
        throw Error(fmt::format("\"{}\" is not a kind: use name, choice, words, number, text, manaCost or note", name));
    }
    return kKinds.at(name);
}

Field parseField(const Json& json) {
    Field field{.key = json.at("key").get<std::string>(), .kind = parseKind(json.at("kind").get<std::string>())};
    field.label = json.value("label", field.key);
    field.aliases = json.value("aliases", field.aliases);
    field.choices = json.value("choices", field.choices);
    field.appliesTo = json.value("appliesTo", field.appliesTo);
    field.isOptional = json.value("optional", false);
    field.isHidden = json.value("hidden", false);
    field.followsFrom = json.value("followsFrom", "");
    field.separator = json.value("separator", field.separator);
    if ((field.kind == FieldKind::Name) != (field.key == key::kName) ||
        (field.kind == FieldKind::Text) != (field.key == key::kText)) {
        throw Error(R"(the kinds "name" and "text" go with the keys "name" and "text"; list other names as "aliases")");
    }
    return field;
}

void addField(Schema& schema, Field field) {
    if (schema.find(field.key) != nullptr) {
        throw Error(fmt::format("the key \"{}\" is used twice", field.key));
    }
    for (const auto& [other, values] : field.appliesTo) {
        if (schema.find(other) == nullptr) {
            throw Error(fmt::format(R"("appliesTo" names "{}", which must be an earlier field)", other));
        }
    }
    schema.fields.push_back(std::move(field));
}

/// What a designer may want on a card of any game.
void addCommonNotes(Schema& schema) {
    if (const auto roles = rolesOf(*schema.rules);
        !roles.empty() && !schema.find(key::kRole) && !schema.find(key::kBrief)) {
        schema.fields.push_back({.key = key::kRole, .label = "Role", .choices = roles});
        schema.fields.push_back({.key = key::kBrief, .label = "Brief"});
    }
    for (const Field& note : {Field{.key = key::kFlavor, .label = "Flavour", .aliases = {"flavor", "flavour text"}},
                              Field{.key = key::kArtist, .label = "Artist", .aliases = {"illustrator"}},
                              Field{.key = key::kNumber, .label = "Number", .aliases = {"collector number"}},
                              Field{.key = key::kCopies, .label = "Copies"},
                              Field{.key = key::kNotes, .label = "Notes", .aliases = {"note", "comments"}}}) {
        if (schema.find(note.key) == nullptr) {
            schema.fields.push_back(note);
        }
    }
}

} // namespace

std::string nameOf(FieldKind kind) {
    return std::ranges::find(kKinds, kind, [](const auto& named) { return named.second; })->first;
}

const std::map<std::string, const GameRules*>& namedRules() {
    static const MagicRules magic;
    static const std::map<std::string, const GameRules*> rules{{"magic", &magic}};
    return rules;
}

bool hasJudge(const Schema& schema) {
    const auto named = namedRules().find(schema.id);
    return named != namedRules().end() && named->second == schema.rules;
}

std::shared_ptr<const Judge> makeJudge(const Schema& schema, JudgeTables tables) {
    if (!hasJudge(schema)) {
        throw Error(fmt::format("it has a judge, which {} cannot have", schema.title));
    }
    schema.rules->effectsOf({}); // Compiles their patterns now, and not in the first completion.
    return std::make_shared<MagicJudge>(std::move(tables));
}

Schema parseSchema(std::string source, const std::filesystem::path& file) {
    const Json json = parseJson(source, {file});
    requireFormat(json, "triptych-card-game", 1, file);
    Schema schema{.source = std::move(source), .file = file};
    std::string where;
    try {
        schema.id = json.at("id").get<std::string>();
        schema.title = json.value("title", schema.id);
        if (const auto named = namedRules().find(json.value("rules", "")); named != namedRules().end()) {
            schema.rules = named->second;
        }
        schema.wrapsLines = json.value("wrapsLines", false);
        schema.textReplacements = json.value("textReplacements", schema.textReplacements);
        for (const Json& field : json.at("fields")) {
            where = fmt::format("field {}: ", schema.fields.size() + 1);
            addField(schema, parseField(field));
        }
    } catch (const Json::exception& error) {
        throw Error({file}, where + causeOf(error));
    } catch (const Error& error) {
        throw Error({file}, where + error.cause());
    }
    if (schema.find(key::kName) == nullptr || schema.find(key::kText) == nullptr) {
        throw Error({file}, R"(a game needs the fields "name" and "text")");
    }
    addCommonNotes(schema);
    if (suffixOf(file) == ".json" && exists(frameFileOf(file))) {
        schema.frame = std::make_shared<FrameTemplate>(readFrameFile(frameFileOf(file)));
    } else if (!file.empty()) {
        schema.frame = defaultFrameFor(schema);
    }
    return schema;
}

std::vector<std::string> builtInGames() {
    std::vector<std::string> ids;
    for (const auto& entry : std::filesystem::directory_iterator(resourcePath("cards/games"))) {
        ids.push_back(entry.path().stem().string());
    }
    std::ranges::sort(ids, {}, [](const std::string& id) { return std::pair(id != kDefaultGame, id); });
    return ids;
}

Schema loadSchema(const std::string& nameOrFile) {
    std::filesystem::path file = nameOrFile;
    if (std::ranges::contains(builtInGames(), toLower(nameOrFile))) {
        file = resourcePath(fmt::format("cards/games/{}.json", toLower(nameOrFile)));
    } else if (!std::filesystem::exists(file)) {
        throw Error(fmt::format("\"{}\" is neither a schema file nor one of the games {}", nameOrFile,
                                join(builtInGames(), ", ")));
    }
    return parseSchema(readTextFile(file), file);
}

} // namespace triptych::cards
