#include "core/games/learning/lesson_file.h"

#include "core/common/mapped.h"
#include "core/games/graph/graph_json.h"
#include "core/games/graph/picture_png.h"
#include "core/games/learning/carry_edits.h"
#include "core/io/limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::games {
namespace {

constexpr std::string_view kFormat = "triptych-lesson";
constexpr int kVersion = 1;
constexpr std::array<std::string_view, 5> kKindKeys{"tile", "fixture", "mover", "player", "ignored"};

Json toJson(const Box& box) {
    return {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}};
}

Box boxFrom(const Json& json) {
    const auto side = [&](const char* key) { return integerIn(json, key, -limits::kVideoSide, limits::kVideoSide); };
    return {side("x"), side("y"), side("width"), side("height")};
}

std::string spriteEntry(std::size_t index) {
    return fmt::format("sprites/{}.png", index);
}

const std::string& entryOf(const Archive& archive, const std::string& name, const std::filesystem::path& file) {
    const auto entry = archive.find(name);
    if (entry == archive.end()) {
        throw Error(Place{file}, "not a whole game file: it has no lesson/" + name);
    }
    return entry->second;
}

Lesson lessonFrom(const Json& json) {
    Lesson lesson{.watching = {.scale = numberIn(json, "scale", 0, 64),
                               .ignored = mapped(listIn(json, "ignored"), boxFrom),
                               .area = boxFrom(json.at("area")),
                               .tileSize = integerIn(json, "tile_size", 0, WatchOptions::kLargestTile),
                               .findsStatusBar = json.at("finds_status_bar").get<bool>()}};
    if (lesson.watching.tileSize > 0 && lesson.watching.tileSize < WatchOptions::kSmallestTile) {
        throw Error(fmt::format("\"tile_size\" must be 0, or at least {}", WatchOptions::kSmallestTile));
    }
    json.at("videos").get_to(lesson.videos);
    json.at("player").get_to(lesson.playerSprites);
    json.at("groups").get_to(lesson.groups);
    for (const auto& [sprite, key] : json.at("kinds").get<std::map<std::string, std::string>>()) {
        const auto* kind = std::ranges::find(kKindKeys, key);
        if (kind == kKindKeys.end()) {
            throw Error(fmt::format("\"{}\" is no kind of thing", key));
        }
        lesson.kinds[sprite] = static_cast<Entity::Kind>(kind - kKindKeys.begin());
    }
    lesson.sprites = mapped(listIn(json, "sprites"), [](const Json& name) { return Sprite{name.get<std::string>()}; });
    return lesson;
}

} // namespace

Game withLesson(const GameGraph& learned, const Lesson& lesson, const Game& before) {
    const WatchOptions& watching = lesson.watching;
    Json kinds = Json::object();
    for (const auto& [sprite, kind] : lesson.kinds) {
        kinds[sprite] = kKindKeys.at(std::to_underlying(kind));
    }
    Archive archive{{"learned.json", dumpJson(toJson(learned))}};
    archive["lesson.json"] =
        dumpJson({{"format", kFormat},
                  {"version", kVersion},
                  {"videos", mapped(lesson.videos, [](const auto& video) { return std::filesystem::absolute(video); })},
                  {"sprites", mapped(lesson.sprites, &Sprite::name)},
                  {"scale", watching.scale},
                  {"area", toJson(watching.area)},
                  {"tile_size", watching.tileSize},
                  {"finds_status_bar", watching.findsStatusBar},
                  {"ignored", mapped(watching.ignored, [](const Box& box) { return toJson(box); })},
                  {"player", lesson.playerSprites},
                  {"groups", lesson.groups},
                  {"kinds", kinds}});
    for (std::size_t index = 0; index < lesson.sprites.size(); ++index) {
        archive[spriteEntry(index)] = encodePng(lesson.sprites[index].picture);
    }
    GameGraph graph = learned;
    if (before.lesson) {
        const std::filesystem::path entry = "lesson/learned.json";
        carryEdits(
            graphFromJson(parseJson(entryOf(*before.lesson, "learned.json", before.graph->name), Place{entry}), entry),
            *before.graph, graph);
    }
    Game game = Game::from(std::move(graph));
    game.lesson = std::make_shared<const Archive>(std::move(archive));
    return game;
}

Lesson lessonOf(const Game& game, const std::filesystem::path& file) {
    if (!game.lesson) {
        throw Error(Place{file},
                    "this game does not say what it was learned from, as blends, games with stand-in art and "
                    "games of older versions do not; learn it again from all its clips");
    }
    const std::filesystem::path entry = file / "lesson/lesson.json";
    const Json json = parseJson(entryOf(*game.lesson, "lesson.json", file), Place{entry});
    requireFormat(json, kFormat, kVersion, entry);
    Lesson lesson;
    try {
        lesson = lessonFrom(json);
    } catch (const Error& error) {
        throw Error(Place{entry}, error.cause());
    } catch (const Json::exception& error) {
        throw Error(Place{entry}, causeOf(error));
    }
    for (std::size_t index = 0; index < lesson.sprites.size(); ++index) {
        lesson.sprites[index].picture =
            decodePng(entryOf(*game.lesson, spriteEntry(index), file), file / "lesson" / spriteEntry(index));
    }
    for (std::filesystem::path& video : lesson.videos) {
        std::error_code ignored;
        if (const auto beside = file.parent_path() / video.filename();
            !exists(video, ignored) && exists(beside, ignored)) {
            video = beside;
        }
    }
    return lesson;
}

} // namespace triptych::games
