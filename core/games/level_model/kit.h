#pragma once

#include "core/games/graph/mechanics.h"
#include "core/games/runtime/world.h"

namespace triptych::games {

/// What a game gives to build levels with, and the measures that its player sets for them.
struct Kit {
    /// What a level's builder needs to know of one node.
    struct Stuff {
        Contact contact = kPassable;
        int count = 0;          ///< in all the learned chunks
        bool isTile = false;    ///< terrain of one cell, which does something
        bool isThing = false;   ///< it may be in a level at its start
        bool isHarmful = false; ///< by touch, or by what it sends out
        bool falls = false;
        bool roams = false; ///< it moves sideways
    };

    /// The game must have a player, and outlive the kit.
    explicit Kit(const GameGraph& of);

    [[nodiscard]] const Stuff& operator[](NodeId node) const { return stuff[node]; }
    [[nodiscard]] bool has(std::string_view mechanic) const;
    /// The commonest tile with this contact, or kNoNode.
    [[nodiscard]] NodeId tileThat(Contact contact) const;
    /// How many rows a node's hit box reaches into.
    [[nodiscard]] int rowsOf(NodeId node) const;

    const GameGraph* game;
    std::vector<Mechanic> mechanics;
    std::vector<Stuff> stuff;
    Abilities can;
    int headroom = 1;        ///< the rows that the player needs to walk in
    int step = 1;            ///< the highest wall that it jumps onto with some to spare
    int tooHigh = 2;         ///< a wall that it cannot jump onto
    bool hasPits = true;     ///< the bottom of the level does not hold the player up
    NodeId ground = kNoNode; ///< solid, or failing that a ledge; kNoNode if nothing can be stood on
    NodeId ledge = kNoNode;
    NodeId ladder = kNoNode; ///< kNoNode unless the player climbs
    NodeId hatch = kNoNode;  ///< a rung that can be stood on
    NodeId upslope = kNoNode;
    NodeId downslope = kNoNode;
    NodeId goal = kNoNode;
};

} // namespace triptych::games
