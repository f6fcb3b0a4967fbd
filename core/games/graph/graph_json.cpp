#include "core/games/graph/graph_json.h"

#include "core/common/mapped.h"
#include "core/io/json_numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace triptych::games {
namespace {

constexpr std::string_view kFormat = "triptych-game";
constexpr int kVersion = 2;
constexpr int kLargestId = 10'000'000;
constexpr int kLastRule = 255;
constexpr int kLargestStep = 20'000;
constexpr float kLargestNumber = 1e5F;
constexpr std::size_t kMostNodes = 10'000;

/// The shortest decimal that reads back as the same float: 0.1, not 0.10000000149.
double tidy(float value) {
    const std::string text = fmt::format("{}", value);
    double result = 0;
    std::from_chars(text.data(), text.data() + text.size(), result);
    return result;
}

template <typename Enum, typename KeyOf>
Enum named(const Json& json, std::string_view what, int count, KeyOf keyOf) {
    const auto text = json.get<std::string>();
    for (int index = 0; index < count; ++index) {
        if (keyOf(static_cast<Enum>(index)) == text) {
            return static_cast<Enum>(index);
        }
    }
    throw Error(fmt::format("\"{}\" is not a known {}", text, what));
}

void describe(Json& json, const Word& word, Button button, NodeId other, float value) {
    if (word.takesButton()) {
        json["button"] = buttonName(button);
    }
    if (word.takesNode()) {
        json["to"] = other;
    }
    if (word.unit != Unit::None) {
        json["value"] = tidy(value);
    }
}

Json described(Json json, const Condition& condition) {
    json["fact"] = wordFor(condition.fact).key;
    describe(json, wordFor(condition.fact), condition.button, condition.other, condition.value);
    return json;
}

Json described(Json json, const Effect& effect) {
    json["change"] = wordFor(effect.change).key;
    describe(json, wordFor(effect.change), Button::Left, effect.other, effect.value);
    return json;
}

NodeId targetOf(const Json& json, const Word& word, NodeId nodeCount) {
    return word.takesNode() ? integerIn(json, "to", 0, nodeCount - 1) : kNoNode;
}

float valueOf(const Json& json, const Word& word) {
    return word.unit == Unit::None ? 0 : numberIn(json, "value", -kLargestNumber, kLargestNumber);
}

Condition conditionFrom(const Json& json, NodeId nodeCount) {
    const auto fact = named<Fact>(json.at("fact"), "fact", static_cast<int>(factWords().size()),
                                  [](Fact f) { return wordFor(f).key; });
    const Word& word = wordFor(fact);
    return {fact,
            word.takesButton() ? named<Button>(json.at("button"), "button", kButtonCount, buttonName) : Button::Left,
            targetOf(json, word, nodeCount), valueOf(json, word)};
}

Effect effectFrom(const Json& json, NodeId nodeCount) {
    const auto change = named<Change>(json.at("change"), "change", static_cast<int>(changeWords().size()),
                                      [](Change c) { return wordFor(c).key; });
    return {change, valueOf(json, wordFor(change)), targetOf(json, wordFor(change), nodeCount)};
}

void markIfAssumed(Json& json, const Rule& rule) {
    if (rule.assumed) {
        json["assumed"] = true;
    }
}

void appendEdges(Json& edges, const Node& node, NodeId id) {
    const auto edge = [id](EdgeType type, NodeId to) {
        return Json{{"type", edgeTypeKey(type)}, {"from", id}, {"to", to}};
    };
    const auto add = [&](EdgeType type, NodeId to, const Json& values) {
        edges.emplace_back(edge(type, to)).update(values);
    };
    for (const Shape& shape : node.shapes) {
        const auto cells = mapped(shape.cells, [](Cell cell) { return std::array{cell.column, cell.row}; });
        add(EdgeType::Shape, id,
            {{"L", shape.category},
             {"S", shape.style},
             {"x", shape.corner.column},
             {"y", shape.corner.row},
             {"cells", cells}});
    }
    for (const Offset& o : node.offsets) {
        add(EdgeType::Offset, o.to,
            {{"L", o.category},
             {"S", o.style},
             {"to_S", o.toStyle},
             {"dx", o.step.column},
             {"dy", o.step.row},
             {"probability", tidy(o.probability)}});
    }
    for (const Count& count : node.counts) {
        add(EdgeType::Count, id, {{"L", count.category}, {"chunk", count.chunk}, {"count", count.count}});
    }
    for (std::size_t rule = 0; rule < node.rules.size(); ++rule) {
        for (const Condition& condition : node.rules[rule].conditions) {
            add(EdgeType::Condition, id, described({{"rule", rule}}, condition));
        }
        for (const Effect& effect : node.rules[rule].effects) {
            add(EdgeType::Effect, id, described({{"rule", rule}}, effect));
            markIfAssumed(edges.back(), node.rules[rule]);
        }
    }
}

Shape shapeFrom(const Json& json) {
    Shape shape{integerIn(json, "L", 0, kLargestId),
                integerIn(json, "S", 0, kLargestId),
                {integerIn(json, "x", -kLargestStep, kLargestStep), integerIn(json, "y", -kLargestStep, kLargestStep)}};
    for (const Json& pair : listIn(json, "cells")) {
        const Cell cell = shape.cells.emplace_back(wholeNumber(pair.at(0)), wholeNumber(pair.at(1)));
        if (std::min(cell.column, cell.row) < 0 || std::max(cell.column, cell.row) >= kLargestScreen) {
            throw Error(fmt::format("a shape's cells must lie from 0 to {}", kLargestScreen - 1));
        }
    }
    if (shape.cells.empty()) {
        throw Error("a shape needs at least one cell");
    }
    return shape;
}

void readEdge(GameGraph& game, const Json& json) {
    const auto id = [&](const char* key) { return integerIn(json, key, 0, kLargestId); };
    const auto step = [&](const char* key) { return integerIn(json, key, -kLargestStep, kLargestStep); };
    Node& node = game.nodes[integerIn(json, "from", 0, game.nodeCount() - 1)];
    const auto rule = [&]() -> Rule& {
        const std::size_t index = integerIn(json, "rule", 0, kLastRule);
        node.rules.resize(std::max(node.rules.size(), index + 1));
        return node.rules[index];
    };
    switch (named<EdgeType>(json.at("type"), "edge type", kEdgeTypeCount, edgeTypeKey)) {
    case EdgeType::Shape:
        node.shapes.push_back(shapeFrom(json));
        break;
    case EdgeType::Offset:
        node.offsets.push_back({id("L"),
                                id("S"),
                                integerIn(json, "to", 0, game.nodeCount() - 1),
                                id("to_S"),
                                {step("dx"), step("dy")},
                                numberIn(json, "probability", 0, 1)});
        break;
    case EdgeType::Count:
        node.counts.push_back({id("L"), id("chunk"), id("count")});
        break;
    case EdgeType::Condition:
        rule().conditions.push_back(conditionFrom(json, game.nodeCount()));
        break;
    case EdgeType::Effect:
        rule().effects.push_back(effectFrom(json, game.nodeCount()));
        rule().assumed |= json.value("assumed", false);
        break;
    }
}

template <typename Number>
Number fromHex(std::string_view text) {
    Number value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
    if (failure != std::errc{} || end != text.data() + text.size()) {
        throw Error(fmt::format("\"{}\" is not a hexadecimal number", text));
    }
    return value;
}

Node nodeFrom(const Json& json) {
    constexpr float kLargestSide = 4096;
    Node node{.name = json.at("name").get<std::string>(),
              .role = roleFromJson(json.at("role")),
              .sink = numberIn(json, "sink", -kLargestSide, kLargestSide),
              .width = numberIn(json, "width", 0, kLargestSide),
              .height = numberIn(json, "height", 0, kLargestSide),
              .guessed = json.value("guessed", false)};
    for (const Json& pose : listIn(json, "poses")) {
        node.poses.push_back({pose.at("sprite").get<std::string>(),
                              fromHex<std::uint64_t>(pose.at("fingerprint").get<std::string>()),
                              pose.value("faces_left", false),
                              pose.contains("drop") ? numberIn(pose, "drop", -kLargestSide, kLargestSide) : 0});
    }
    return node;
}

GameGraph headerFrom(const Json& json) {
    GameGraph game{.name = json.at("name").get<std::string>(),
                   .credit = json.value("credit", ""),
                   .tileSize = integerIn(json, "tile_size", 4, 1024),
                   .ticksPerSecond = numberIn(json, "ticks_per_second", 1, 240),
                   .screenColumns = integerIn(json, "screen_columns", 4, kLargestScreen),
                   .screenRows = integerIn(json, "screen_rows", 4, kLargestScreen),
                   .backdrop = rgb(0, 0, 0) | fromHex<Colour>(json.at("backdrop").get<std::string>()),
                   .report = listIn(json, "report").get<std::vector<std::string>>()};
    if (json.contains("level_rows")) {
        game.levelRows = integerIn(json, "level_rows", 0, kTallestLevel);
    }
    if (json.contains("direction")) {
        game.direction = named<Direction>(json.at("direction"), "direction", kDirectionCount, directionName);
    }
    for (int button = 0; button < kButtonCount; ++button) {
        game.buttonColumns.at(button) = json.at("buttons").value(buttonName(static_cast<Button>(button)), "");
    }
    for (const Json& step : listIn(json, "order")) {
        game.order.push_back({integerIn(step, "from", 0, kLargestId), integerIn(step, "to", 0, kLargestId),
                              integerIn(step, "count", 0, kLargestId)});
    }
    if (listIn(json, "nodes").size() > kMostNodes) {
        throw Error(fmt::format("a game may have at most {} nodes", kMostNodes));
    }
    return game;
}

} // namespace

float numberIn(const Json& json, const char* key, float least, float most) {
    const Json& value = json.at(key);
    if (!value.is_number() || value.get<double>() < least || value.get<double>() > most) {
        throw Error(fmt::format("\"{}\" must be a number from {} to {}, not {}", key, least, most, dumpJson(value)));
    }
    return value.get<float>();
}

int integerIn(const Json& json, const char* key, int least, int most) {
    const float value = numberIn(json, key, static_cast<float>(least), static_cast<float>(most));
    if (value != std::floor(value)) {
        throw Error(fmt::format("\"{}\" must be a whole number, not {}", key, value));
    }
    return static_cast<int>(value);
}

const Json& listIn(const Json& json, const char* key) {
    if (!json.at(key).is_array()) {
        throw Error(fmt::format("\"{}\" must be a list", key));
    }
    return json.at(key);
}

Role roleFromJson(const Json& json) {
    return named<Role>(json, "role", kRoleCount, roleName);
}

Json toJson(const Rule& rule) {
    Json json{{"conditions", Json::array()}, {"effects", Json::array()}};
    for (const Condition& condition : rule.conditions) {
        json["conditions"].push_back(described(Json::object(), condition));
    }
    for (const Effect& effect : rule.effects) {
        json["effects"].push_back(described(Json::object(), effect));
    }
    markIfAssumed(json, rule);
    return json;
}

Rule ruleFromJson(const Json& json, NodeId nodeCount) {
    Rule rule{.assumed = json.value("assumed", false)};
    for (const Json& condition : listIn(json, "conditions")) {
        rule.conditions.push_back(conditionFrom(condition, nodeCount));
    }
    for (const Json& effect : listIn(json, "effects")) {
        rule.effects.push_back(effectFrom(effect, nodeCount));
    }
    return rule;
}

Json toJson(const GameGraph& game) {
    Json buttons = Json::object();
    for (int button = 0; button < kButtonCount; ++button) {
        if (!game.buttonColumns.at(button).empty()) {
            buttons[buttonName(static_cast<Button>(button))] = game.buttonColumns.at(button);
        }
    }
    Json order = Json::array();
    for (const Succession& step : game.order) {
        order.push_back({{"from", step.from}, {"to", step.to}, {"count", step.count}});
    }
    Json nodes = Json::array();
    Json edges = Json::array();
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        const Node& node = game.nodes[id];
        Json poses = Json::array();
        for (const Pose& pose : node.poses) {
            poses.push_back({{"sprite", pose.sprite},
                             {"fingerprint", fmt::format("{:016x}", pose.fingerprint)},
                             {"faces_left", pose.facesLeft},
                             {"drop", tidy(pose.drop)}});
        }
        nodes.push_back({{"name", node.name},
                         {"role", roleName(node.role)},
                         {"width", tidy(node.width)},
                         {"height", tidy(node.height)},
                         {"sink", tidy(node.sink)},
                         {"guessed", node.guessed},
                         {"poses", poses}});
        appendEdges(edges, node, id);
    }
    return {{"format", kFormat},
            {"version", kVersion},
            {"name", game.name},
            {"credit", game.credit},
            {"tile_size", game.tileSize},
            {"ticks_per_second", tidy(game.ticksPerSecond)},
            {"screen_columns", game.screenColumns},
            {"screen_rows", game.screenRows},
            {"level_rows", game.levelRows},
            {"direction", directionName(game.direction)},
            {"backdrop", fmt::format("{:06x}", game.backdrop & 0xFFFFFFU)},
            {"buttons", buttons},
            {"report", game.report},
            {"order", order},
            {"nodes", nodes},
            {"edges", edges}};
}

GameGraph graphFromJson(const Json& json, const std::filesystem::path& file) {
    requireFormat(json, kFormat, kVersion, file);
    std::string where;
    try {
        GameGraph game = headerFrom(json);
        for (const Json& node : json.at("nodes")) {
            where = fmt::format("node {}: ", game.nodes.size());
            game.nodes.push_back(nodeFrom(node));
        }
        where.clear();
        if (std::ranges::count(game.nodes, Role::Player, &Node::role) > 1) {
            throw Error("a game has at most one player");
        }
        for (int index = 0; const Json& edge : listIn(json, "edges")) {
            where = fmt::format("edge {}: ", index++);
            readEdge(game, edge);
        }
        for (Node& node : game.nodes) {
            std::erase_if(node.rules, [](const Rule& rule) { return rule.effects.empty(); });
        }
        return game;
    } catch (const Error& error) {
        throw Error(Place{file}, where + error.cause());
    } catch (const Json::exception& error) {
        throw Error(Place{file}, where + causeOf(error));
    }
}

} // namespace triptych::games
