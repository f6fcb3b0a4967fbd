#pragma once

#include "core/cards/record.h"

#include <pugixml.hpp>

#include <span>

namespace triptych::cards::cockatrice {

/// Rewrites a <card> of version 3, whose properties have no <prop> around them, as version 4.
void upgrade(pugi::xml_node card);

/// Adds the card that one <card> holds, or that a front and a back do.
void readCard(std::span<const pugi::xml_node> sides, const Place& place, Import& into);

/// The faces that one <card> holds, and its name.
struct Side {
    std::string name;
    std::span<const Face> faces;
};

/// Rewrites what differs between what the element held and what it is to hold.
void updateSide(pugi::xml_node card, const Side& side, const Side& was);

/// Makes the element the front or back of the card named `other`, or with "" a card with one side.
void linkSide(pugi::xml_node card, bool isBack, const std::string& other, const std::string& formerOther);

/// Lets the maker's menu create the token, unless either already names the other.
void relateToken(pugi::xml_node token, pugi::xml_node maker);

/// The child of this name, which is added where the schema has it if there is none.
pugi::xml_node childOf(pugi::xml_node card, const char* name);

} // namespace triptych::cards::cockatrice
