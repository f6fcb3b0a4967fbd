#include "core/games/graph/game_file.h"

#include "core/games/graph/graph_json.h"
#include "core/games/graph/picture_png.h"
#include "core/games/graph/term_json.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::games {
namespace {

constexpr std::string_view kRecipeFormat = "triptych-blend";
constexpr int kRecipeVersion = 1;
constexpr std::string_view kLessonFolder = "lesson/";
constexpr auto kFaceSuffixes = std::to_array<std::string_view>({"left", "right", "buried"});

std::string sourceFolder(std::size_t index) {
    return fmt::format("sources/{}/", index);
}

std::string faceEntry(const std::string& folder, NodeId node, std::size_t face) {
    return fmt::format("{}sprites/{}-{}.png", folder, node, kFaceSuffixes.at(face));
}

void store(Archive& archive, const std::string& folder, const GameGraph& graph) {
    archive[folder + "graph.json"] = dumpJson(toJson(graph));
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        if (!graph.nodes[id].picture.empty()) {
            archive[fmt::format("{}sprites/{}.png", folder, id)] = encodePng(graph.nodes[id].picture);
        }
        for (std::size_t face = 0; face < kFaceSuffixes.size(); ++face) {
            if (const Picture& picture = graph.nodes[id].faces.at(face); !picture.empty()) {
                archive[faceEntry(folder, id, face)] = encodePng(picture);
            }
        }
    }
}

Json jsonEntry(const Archive& archive, const std::string& name, const std::filesystem::path& file) {
    const auto entry = archive.find(name);
    if (entry == archive.end()) {
        throw Error(Place{file}, "not a whole game file: it has no " + name);
    }
    return parseJson(decodeText(entry->second, file / name), Place{file / name});
}

GameGraph fetch(const Archive& archive, const std::string& folder, const std::filesystem::path& file) {
    GameGraph graph = graphFromJson(jsonEntry(archive, folder + "graph.json", file), file / folder / "graph.json");
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        if (const auto entry = archive.find(fmt::format("{}sprites/{}.png", folder, id)); entry != archive.end()) {
            graph.nodes[id].picture = decodePng(entry->second, file / entry->first);
        }
        for (std::size_t face = 0; face < kFaceSuffixes.size(); ++face) {
            if (const auto entry = archive.find(faceEntry(folder, id, face)); entry != archive.end()) {
                graph.nodes[id].faces.at(face) = decodePng(entry->second, file / entry->first);
            }
        }
    }
    return graph;
}

Json toJson(const ExpandedNode& node) {
    Json rules = Json::array();
    for (const Rule& rule : node.ownRules) {
        rules.push_back(toJson(rule));
    }
    return {{"role", roleName(node.role)},    {"name", node.name},
            {"pinned", node.pinned},          {"terms", termsToJson(node.terms)},
            {"muted_rules", node.mutedRules}, {"own_rules", rules}};
}

Blend recipeFrom(const Archive& archive, const GameGraph& graph, const std::filesystem::path& file) {
    const Json json = jsonEntry(archive, "blend.json", file);
    requireFormat(json, kRecipeFormat, kRecipeVersion, file / "blend.json");
    Blend blend{graph.name};
    while (blend.sources.empty() || archive.contains(sourceFolder(blend.sources.size()) + "graph.json")) {
        blend.sources.push_back(
            std::make_shared<const GameGraph>(fetch(archive, sourceFolder(blend.sources.size()), file)));
    }
    try {
        if (std::ssize(listIn(json, "nodes")) != graph.nodeCount()) {
            throw Error("it must have as many nodes as graph.json");
        }
        for (const Json& entry : json.at("nodes")) {
            ExpandedNode& node =
                blend.nodes.emplace_back(roleFromJson(entry.at("role")), entry.at("name").get<std::string>());
            node.pinned = entry.at("pinned").get<bool>();
            node.mutedRules = entry.at("muted_rules").get<std::vector<std::string>>();
            node.terms = termsIn(entry, blend);
            for (const Json& rule : listIn(entry, "own_rules")) {
                node.ownRules.push_back(ruleFromJson(rule, graph.nodeCount()));
            }
        }
    } catch (const Error& error) {
        throw Error(Place{file / "blend.json"}, error.cause());
    } catch (const Json::exception& error) {
        throw Error(Place{file / "blend.json"}, causeOf(error));
    }
    return blend;
}

} // namespace

Game Game::from(GameGraph graph) {
    return {std::make_shared<const GameGraph>(std::move(graph))};
}

Game Game::from(Blend recipe) {
    Game game = from(Realiser(recipe).graph());
    game.recipe = std::make_shared<const Blend>(std::move(recipe));
    return game;
}

Game loadGame(const std::filesystem::path& file) {
    return unpackGame(readZip(file), file);
}

void saveGame(const std::filesystem::path& file, const Game& game) {
    writeZip(file, packGame(game));
}

Game unpackGame(const Archive& archive, const std::filesystem::path& file) {
    Game game = Game::from(fetch(archive, "", file));
    if (archive.contains("blend.json")) {
        game.recipe = std::make_shared<const Blend>(recipeFrom(archive, *game.graph, file));
    }
    Archive lesson;
    for (const auto& [name, bytes] : archive) {
        if (name.starts_with(kLessonFolder)) {
            lesson[name.substr(kLessonFolder.size())] = bytes;
        }
    }
    if (!lesson.empty()) {
        game.lesson = std::make_shared<const Archive>(std::move(lesson));
    }
    return game;
}

Archive packGame(const Game& game) {
    Archive archive;
    store(archive, "", *game.graph);
    if (game.recipe) {
        Json nodes = Json::array();
        for (const ExpandedNode& node : game.recipe->nodes) {
            nodes.push_back(toJson(node));
        }
        archive["blend.json"] = dumpJson({{"format", kRecipeFormat}, {"version", kRecipeVersion}, {"nodes", nodes}});
        for (std::size_t index = 0; index < game.recipe->sources.size(); ++index) {
            store(archive, sourceFolder(index), *game.recipe->sources[index]);
        }
    }
    if (game.lesson) {
        for (const auto& [name, bytes] : *game.lesson) {
            archive[std::string(kLessonFolder) + name] = bytes;
        }
    }
    return archive;
}

std::vector<std::filesystem::path> bundledGames() {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(resourcePath("games"), missing)) {
        if (entry.path().extension() == ".game") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::filesystem::path findGame(const std::filesystem::path& name) {
    for (const std::filesystem::path& bundled : bundledGames()) {
        if (bundled.stem() == name && !std::filesystem::is_regular_file(name)) {
            return bundled;
        }
    }
    return name;
}

Game loadNamed(const std::filesystem::path& name) {
    return loadGame(findGame(name));
}

} // namespace triptych::games
