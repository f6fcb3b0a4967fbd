#pragma once

#include "core/games/graph/picture.h"
#include "core/games/graph/rule.h"

#include <array>
#include <compare>
#include <string>
#include <vector>

namespace triptych::games {

/// What a node is for. It groups and names nodes; how a node behaves is up to its rules alone.
enum class Role : std::uint8_t {
    Player,
    Enemy,
    Creature,
    Shot,
    Pickup,
    PowerUp,
    Hazard,
    Spring,
    Lift, ///< a moving platform
    Goal, ///< touching it wins
    Ground,
    Platform,
    Slope,
    Ladder,
    Scenery,
};
inline constexpr int kRoleCount = 15;
std::string_view roleName(Role role);
/// True for the roles that make up the map, as opposed to things that live on it.
constexpr bool isTerrain(Role role) {
    return role >= Role::Ground && role <= Role::Ladder;
}
constexpr bool isMapPiece(Role role) {
    return role >= Role::Ground;
}

/// The paper's five kinds of edge.
enum class EdgeType : std::uint8_t { Shape, Offset, Count, Condition, Effect };
inline constexpr int kEdgeTypeCount = 5;
/// "G", "D", "N", "condition" or "effect".
std::string_view edgeTypeKey(EdgeType type);

struct Cell {
    int column = 0;
    int row = 0;
    auto operator<=>(const Cell&) const = default;
};

/// A G edge: a connected group of one node's tiles, as it lay in a chunk.
struct Shape {
    int category = 0; ///< the L node
    int style = 0;    ///< the S node
    Cell corner;      ///< its top left in the chunk
    std::vector<Cell> cells;
    bool operator==(const Shape&) const = default;
};

/// A D edge: how likely a shape of another style is at a given offset from one of this style.
struct Offset {
    int category = 0;
    int style = 0;
    NodeId to = kNoNode;
    int toStyle = 0;
    Cell step;
    float probability = 0;
    bool operator==(const Offset&) const = default;
};

/// An N edge: how many of a node one chunk held. Edges with the same `chunk` describe the same chunk.
struct Count {
    int category = 0;
    int chunk = 0;
    int count = 0;
    bool operator==(const Count&) const = default;
};

/// One of the sprites that an entity was seen as.
struct Pose {
    std::string sprite;
    std::uint64_t fingerprint = 0;
    bool facesLeft = false; ///< known only for the first pose, which is the one that the node's picture shows
    float drop = 0;         ///< how much lower than the commonest pose its image is drawn
    bool operator==(const Pose&) const = default;
};

/// An entity, with the edges that leave it.
struct Node {
    std::string name;
    Role role = Role::Scenery;
    Picture picture; ///< facing right
    float sink = 0;  ///< how far the picture hangs below its feet
    float width = 0; ///< of the hit box, in pixels
    float height = 0;
    bool guessed = false; ///< never touched on film, so its role is a guess from its looks
    std::vector<Pose> poses;

    std::vector<Shape> shapes;
    std::vector<Offset> offsets;
    std::vector<Count> counts;
    std::vector<Rule> rules;
    /// A tile at the left and right ends of a ledge, and under other ground. Where one is empty, `picture` serves.
    std::array<Picture, 3> faces;
    bool operator==(const Node&) const = default;
};

/// One rule of a game.
struct RuleRef {
    NodeId node = kNoNode;
    int rule = 0;
    auto operator<=>(const RuleRef&) const = default;
};

/// The way in which a game's levels run, from start to goal.
enum class Direction : std::uint8_t { Right, Left, Up, Down };
inline constexpr int kDirectionCount = 4;
std::string_view directionName(Direction direction);

/// One step of the ordering of L nodes.
struct Succession {
    int from = 0;
    int to = 0;
    int count = 0;
    bool operator==(const Succession&) const = default;
};

/// A screen is at most this many tiles wide or high.
inline constexpr int kLargestScreen = 64;
inline constexpr int kTallestLevel = 1024;

/// A whole game: its level model and its rules, as edges between its entities.
struct GameGraph {
    std::string name;
    std::string credit;
    int tileSize = 16;
    float ticksPerSecond = 60;
    int screenColumns = 16;
    int screenRows = 15;
    Colour backdrop = rgb(24, 26, 38);
    std::vector<Node> nodes;
    std::vector<Succession> order;
    /// The column of the button log that each Button was learned from; empty where there was none.
    std::array<std::string, kButtonCount> buttonColumns;
    /// What the footage did and did not show, a sentence each.
    std::vector<std::string> report;
    int levelRows = 0; ///< how tall its levels are; 0 for one screen
    Direction direction = Direction::Right;

    [[nodiscard]] int levelHeight() const { return levelRows > 0 ? levelRows : screenRows; }
    [[nodiscard]] const Rule& rule(RuleRef which) const { return nodes[which.node].rules[which.rule]; }
    [[nodiscard]] NodeId nodeCount() const { return static_cast<NodeId>(nodes.size()); }
    [[nodiscard]] NodeId player() const;
    [[nodiscard]] int edgeCount() const;
    [[nodiscard]] int ruleCount() const;
    /// Chunks are half a screen wide.
    [[nodiscard]] int chunkColumns() const { return (screenColumns + 1) / 2; }
    /// How many cells a node's picture covers.
    [[nodiscard]] Cell footprint(NodeId node) const;
    bool operator==(const GameGraph&) const = default;
};

/// All the edges from one node to another (or to itself), counted by type.
struct Bundle {
    NodeId from = kNoNode;
    NodeId to = kNoNode;
    std::array<int, kEdgeTypeCount> counts{};
};
std::vector<Bundle> bundleEdges(const GameGraph& graph);

/// Adds " 2", " 3" and so on to repeated names.
void makeNamesDistinct(GameGraph& graph);

} // namespace triptych::games
