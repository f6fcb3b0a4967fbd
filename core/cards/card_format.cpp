#include "core/cards/card_format.h"

#include "core/io/text.h"

#include <set>

namespace triptych::cards {

std::string describeOmissions(const CardSet& set, const Capacity& capacity) {
    const Field* cost = set.schema->costField();
    const Field* amount = set.schema->amountField();
    std::set<std::string> lost;
    const auto loseIf = [&](bool isLost, std::string what) {
        if (isLost) {
            lost.insert(std::move(what));
        }
    };
    const auto loseForeign = [&](const std::map<std::string, std::string>& preserved) {
        for (const auto& entry : preserved) {
            loseIf(capacity.ownData.empty() || !entry.first.starts_with(capacity.ownData),
                   "what only the imported format holds, such as its frames or printings");
        }
    };
    loseIf(!capacity.keywords && !set.keywords.empty(), "the set's keywords");
    loseIf(!capacity.title && !(set.title + set.code).empty(), "the set's title and code");
    loseIf(set.look != SetLook(), "the set's own frame and symbol");
    loseIf(!set.plan.empty(), "the set's plan");
    loseIf(!set.archetypes.empty(), "the set's archetypes");
    loseIf(set.world != World(), "the set's places, factions and people");
    for (const Keyword& keyword : set.keywords) {
        loseIf(capacity.keywords && keyword != Keyword{keyword.name, keyword.reminder, keyword.match},
               "the shares, types and colours of keywords");
    }
    loseForeign(set.preserved);
    for (const Card& card : set.cards) {
        loseForeign(card.preserved);
        loseIf(card.faces.size() > capacity.faces, "faces after the first " + std::to_string(capacity.faces));
        for (const Face& face : card.faces) {
            loseIf(!capacity.art && !face.art.empty(), "art files");
            loseIf(!capacity.amountsWithoutCost && !face.has(cost->key) && parseInteger(face[amount->key]) > 0,
                   capacity.amountsWithoutCost ? "" : toLower(amount->label) + "s that have no cost");
            loseIf(capacity.art && face.artView != ArtView(), "how art is moved and zoomed");
            loseIf(!capacity.emphasis && !face.emphases.empty(), "italics and bold");
            loseIf(!face.generated.empty(), "which fields a model filled");
            for (const auto& [key, value] : face.fields) {
                const Field* field = set.schema->find(key);
                if (!value.empty() && field == nullptr) {
                    loseIf(!capacity.extraColumns, "the column \"" + key + '"');
                } else if (!value.empty()) {
                    loseIf(!capacity.notes && !field->isModelled() && key != key::kNumber, toLower(field->label));
                }
            }
        }
    }
    return lost.empty() ? "" : "This format leaves out: " + join(std::vector(lost.begin(), lost.end()), "; ") + ".";
}

} // namespace triptych::cards
