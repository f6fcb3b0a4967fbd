#include "core/games/runtime/terrain.h"

#include <algorithm>
#include <array>
#include <utility>

namespace triptych::games {
namespace {

struct ContactRule {
    Contact contact;
    Fact fact;
    Change change;
};
constexpr std::array kContactRules{ContactRule{kBlocks, Fact::RunInto, Change::Block},
                                   ContactRule{kCarries, Fact::LandedOn, Change::Carry},
                                   ContactRule{kCarriesAtTop, Fact::LandedOn, Change::CarryAtTop},
                                   ContactRule{kClimbable, Fact::Overlapped, Change::OfferGrip},
                                   ContactRule{kRisesRight, Fact::LandedOn, Change::RiseRight},
                                   ContactRule{kRisesLeft, Fact::LandedOn, Change::RiseLeft}};

} // namespace

Contact contactOf(std::span<const Rule> rules) {
    Contact contact = kPassable;
    for (const Rule& rule : rules) {
        for (const ContactRule& kind : kContactRules) {
            if (causes(rule, kind.change)) {
                contact |= kind.contact;
            }
        }
    }
    return contact;
}

std::vector<Rule> rulesFor(Contact contact) {
    std::vector<Rule> rules;
    for (const ContactRule& kind : kContactRules) {
        if ((contact & kind.contact) != 0) {
            rules.push_back({{when(kind.fact)}, {{kind.change}}});
        }
    }
    return rules;
}

Terrain::Terrain(int columns, int rows, int tileSize, std::vector<Contact> contacts)
    : columns_(columns), rows_(rows), tileSize_(static_cast<float>(tileSize)), perPixel_(1.0 / tileSize),
      kinds_(static_cast<std::size_t>(columns) * rows, kEmpty), contacts_(std::move(contacts)),
      limits_{0, edgeOf(columns), edgeOf(rows)},
      mayHaveSlopes_(std::ranges::any_of(contacts_, [](Contact contact) { return (contact & kSloped) != 0; })) {}

void Terrain::place(int column, int row, int kind) {
    if (contains(column, row)) {
        kinds_[row * columns_ + column] = static_cast<std::int16_t>(kind);
    }
}

} // namespace triptych::games
