#include "core/games/graph/blend.h"

#include "core/common/mapped.h"
#include "core/games/graph/units.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace triptych::games {
namespace {

std::size_t numberCount(const Rule& rule) {
    const auto hasNumber = [](auto kind) { return wordFor(kind).unit != Unit::None; };
    return std::ranges::count_if(rule.conditions, hasNumber, &Condition::fact) +
           std::ranges::count_if(rule.effects, hasNumber, &Effect::change);
}

std::size_t valueCount(std::span<const Rule> rules) {
    std::size_t size = 0;
    for (const Rule& rule : rules) {
        size += 1 + numberCount(rule);
    }
    return size;
}

/// Reads a term's filter in order, and tallies what it does to each level edge.
class FilterReader {
public:
    FilterReader(const Term& term, std::size_t start, TermFate& fate) : term_(&term), at_(start), fate_(&fate) {}

    /// Starts an edge of `numbers` numbers. If it is dropped, they are skipped.
    bool keeps(std::size_t numbers, bool possible = true) {
        const bool kept = possible && term_->weight * term_->filterAt(at_) >= kKeepThreshold;
        bool scaled = false;
        for (std::size_t i = 1; i <= numbers; ++i) {
            scaled |= term_->filterAt(at_ + i) != 1;
        }
        const Fate keptAs = scaled ? Fate::Scaled : Fate::Kept;
        ++fate_->levelEdges.at(std::to_underlying(kept ? keptAs : Fate::Dropped));
        at_ += kept ? 1 : 1 + numbers;
        return kept;
    }
    float scale(float value) { return value * term_->filterAt(at_++); }
    int scale(int value) {
        constexpr float kLargest = 10'000;
        return static_cast<int>(std::lround(std::clamp(scale(static_cast<float>(value)), -kLargest, kLargest)));
    }

private:
    const Term* term_;
    std::size_t at_;
    TermFate* fate_;
};

/// Orders terms by weight, keeping the order of equals.
std::vector<Term> heaviestFirst(const ExpandedNode& expanded) {
    std::vector<Term> terms = expanded.terms;
    std::ranges::stable_sort(terms, std::greater{}, &Term::weight);
    return terms;
}

/// The first parent's figure, with each of its colours drawn towards the second's colour of like brightness.
Picture childPicture(const Picture& first, const Picture& second, float share) {
    Palette palette = paletteOf(second);
    std::erase_if(palette, [](const Swatch& swatch) { return swatch.share < 0.04F; });
    Picture child = first;
    for (Colour& colour : child.pixels) {
        if (!isOpaque(colour) || palette.empty()) {
            continue;
        }
        const Swatch like =
            std::ranges::min(palette, {}, [&](const Swatch& s) { return std::abs(luma(s.colour) - luma(colour)); });
        colour = mix(colour, like.colour, share);
    }
    return child;
}

void dress(Node& node, const Blend& blend, const ExpandedNode& expanded) {
    const std::vector<Term> terms = heaviestFirst(expanded);
    if (terms.empty()) {
        node.name = expanded.name.empty() ? "Nothing" : expanded.name;
        return;
    }
    const Node& first = blend.sourceOf(terms[0]);
    node.name = first.name;
    node.picture = first.picture;
    node.faces = first.faces;
    node.sink = first.sink;
    const auto second =
        std::ranges::find_if(terms, [&](const Term& t) { return t.game != terms[0].game && t.weight > 0; });
    if (second != terms.end()) {
        const Node& other = blend.sourceOf(*second);
        const float share = second->weight / (second->weight + terms[0].weight);
        node.picture = childPicture(first.picture, other.picture, share);
        for (Picture& face : node.faces) {
            face = face.empty() ? face : childPicture(face, other.picture, share);
        }
        if (expanded.role == Role::Player && other.name != first.name && !first.name.contains('-') &&
            !other.name.contains('-')) {
            node.name += '-' + other.name;
        }
    }
    if (!expanded.name.empty()) {
        node.name = expanded.name;
    }
}

} // namespace

std::size_t filterSize(const Node& node) {
    return valueCount(node.rules) + 3 * node.shapes.size() + 4 * node.offsets.size() + 2 * node.counts.size();
}

void dropRule(Term& term, const Node& source, int rule) {
    Filter filter = term.filter ? *term.filter : Filter(filterSize(source), 1);
    filter[valueCount(std::span(source.rules).first(rule))] = 0;
    term.filter = std::make_shared<const Filter>(std::move(filter));
}

/// The rules of several terms that do one job.
struct Realiser::SharedRule {
    std::string signature;
    Rule sum; ///< its numbers are weighted sums until the end
    float support = 0;
    RuleOrigin origin;
};

Realiser::Realiser(const Blend& blend) : blend_(&blend) {
    for (const SharedGraph& source : blend.sources) {
        screenRows_ = std::max(screenRows_, source->screenRows);
    }
    Shift next;
    std::vector<std::vector<float>> claims;
    for (const SharedGraph& source : blend.sources) {
        const Shift shift =
            shifts_.emplace_back(next.category, next.style, next.chunk, screenRows_ - source->screenRows);
        for (const Node& node : source->nodes) {
            for (const Shape& shape : node.shapes) {
                next.category = std::max(next.category, shift.category + shape.category + 1);
                next.style = std::max(next.style, shift.style + shape.style + 1);
            }
            for (const Count& count : node.counts) {
                next.chunk = std::max(next.chunk, shift.chunk + count.chunk + 1);
            }
        }
        heirs_.emplace_back(source->nodes.size(), kNoNode);
        claims.emplace_back(source->nodes.size(), 0.0F);
    }
    for (NodeId id = 0; id < std::ssize(blend.nodes); ++id) {
        for (const Term& term : blend.nodes[id].terms) {
            const float claim = term.weight * (blend.sourceOf(term).role == blend.nodes[id].role ? 100.0F : 1.0F);
            if (claim > claims[term.game][term.node]) {
                claims[term.game][term.node] = claim;
                heirs_[term.game][term.node] = id;
            }
        }
    }
}

void Realiser::addLevelEdges(Node& node, const Term& term, TermFate& fate) const {
    const Node& source = blend_->sourceOf(term);
    const Shift& shift = shifts_[term.game];
    FilterReader filter(term, valueCount(source.rules), fate);
    for (const Shape& shape : source.shapes) {
        if (filter.keeps(2)) {
            node.shapes.push_back({shape.category + shift.category,
                                   shape.style + shift.style,
                                   {filter.scale(shape.corner.column), filter.scale(shape.corner.row) + shift.rows},
                                   shape.cells});
        }
    }
    for (const Offset& offset : source.offsets) {
        if (const NodeId to = heirs_[term.game][offset.to]; filter.keeps(3, to != kNoNode)) {
            node.offsets.push_back({offset.category + shift.category,
                                    offset.style + shift.style,
                                    to,
                                    offset.toStyle + shift.style,
                                    {filter.scale(offset.step.column), filter.scale(offset.step.row)},
                                    std::clamp(filter.scale(offset.probability), 0.0F, 1.0F)});
        }
    }
    for (const Count& count : source.counts) {
        if (filter.keeps(1)) {
            node.counts.push_back(
                {count.category + shift.category, count.chunk + shift.chunk, std::max(0, filter.scale(count.count))});
        }
    }
}

bool Realiser::retarget(Rule& rule, int game) const {
    const auto translate = [&](NodeId& other) { return other == kNoNode || (other = heirs_[game][other]) != kNoNode; };
    return std::ranges::all_of(rule.conditions, translate, &Condition::other) &&
           std::ranges::all_of(rule.effects, translate, &Effect::other);
}

std::vector<Realiser::SharedRule> Realiser::inheritedRules(const ExpandedNode& expanded) const {
    std::vector<SharedRule> merged;
    for (int t = 0; t < std::ssize(expanded.terms); ++t) {
        const Term& term = expanded.terms[t];
        const std::vector<Rule>& rules = blend_->sourceOf(term).rules;
        for (std::size_t r = 0, at = 0; r < rules.size(); at += 1 + numberCount(rules[r]), ++r) {
            Rule rule = rules[r];
            if (term.weight <= 0 || term.filterAt(at) < kKeepThreshold || !retarget(rule, term.game)) {
                continue;
            }
            const std::string name = signature(rule);
            // A node may have two rules of one signature, such as the two stages of a jump. They stay two.
            auto shared = std::ranges::find_if(merged, [&](const SharedRule& j) {
                return j.signature == name && (j.origin.parts.back().term != t || numberCount(rule) == 0);
            });
            const bool isNew = shared == merged.end();
            if (isNew) {
                shared = merged.insert(shared, {name, rule});
            }
            RuleOrigin::Part part{term.game, {term.node, static_cast<int>(r)}, term.weight, {}, t};
            const std::vector<RuleNumber> sums = numbersOf(shared->sum);
            const std::vector<RuleNumber> numbers = numbersOf(rule);
            for (std::size_t n = 0; n < numbers.size(); ++n) {
                const float factor = part.factors.emplace_back(term.filterAt(at + 1 + n));
                *sums[n].value = (isNew ? 0 : *sums[n].value) + term.weight * factor * *numbers[n].value;
            }
            shared->sum.assumed &= rule.assumed;
            shared->support += term.weight;
            shared->origin.parts.push_back(std::move(part));
        }
    }
    std::erase_if(merged, [&](const SharedRule& shared) {
        return shared.support < kKeepThreshold || std::ranges::contains(expanded.mutedRules, shared.signature);
    });
    for (SharedRule& shared : merged) {
        for (const RuleNumber& number : numbersOf(shared.sum)) {
            *number.value = withinBounds(*number.value / shared.support, number.word->unit);
        }
        for (RuleOrigin::Part& part : shared.origin.parts) {
            part.share /= shared.support;
        }
    }
    return merged;
}

Node Realiser::rulesOf(NodeId id) const {
    const ExpandedNode& expanded = blend_->nodes[id];
    Node node{.role = expanded.role, .rules = mapped(inheritedRules(expanded), &SharedRule::sum)};
    node.rules.append_range(expanded.ownRules);
    if (!expanded.terms.empty()) { // the hit box goes with the picture
        const Node& first = blend_->sourceOf(*std::ranges::max_element(expanded.terms, {}, &Term::weight));
        node.width = first.width;
        node.height = first.height;
    }
    return node;
}

GameGraph Realiser::rulesAlone() const {
    GameGraph game;
    for (NodeId id = 0; id < std::ssize(blend_->nodes); ++id) {
        game.nodes.push_back(rulesOf(id));
    }
    return game;
}

Node Realiser::edgesOf(NodeId id) const {
    Node node = rulesOf(id);
    TermFate fate;
    for (const Term& term : blend_->nodes[id].terms) {
        addLevelEdges(node, term, fate);
    }
    return node;
}

std::vector<TermFate> Realiser::fatesOf(NodeId id) const {
    const ExpandedNode& expanded = blend_->nodes[id];
    std::vector<TermFate> fates;
    Node node;
    for (const Term& term : expanded.terms) {
        TermFate& fate = fates.emplace_back();
        fate.rules.assign(blend_->sourceOf(term).rules.size(), Fate::Dropped);
        addLevelEdges(node, term, fate);
    }
    for (SharedRule& shared : inheritedRules(expanded)) {
        for (const RuleOrigin::Part& part : shared.origin.parts) {
            Rule original = blend_->sources[part.game]->rule(part.rule);
            const bool unchanged =
                std::ranges::equal(numbersOf(original), numbersOf(shared.sum), [](RuleNumber a, RuleNumber b) {
                    return std::abs(*a.value - *b.value) <= 1e-4F * std::abs(*a.value);
                });
            fates[part.term].rules[part.rule.rule] = unchanged ? Fate::Kept : Fate::Scaled;
        }
    }
    return fates;
}

std::vector<RuleOrigin> Realiser::originsOf(NodeId id) const {
    const ExpandedNode& expanded = blend_->nodes[id];
    std::vector<RuleOrigin> origins = mapped(inheritedRules(expanded), &SharedRule::origin);
    origins.resize(origins.size() + expanded.ownRules.size());
    return origins;
}

/// Levels take their height and direction from the parent that the player takes after most.
void Realiser::fitLevels(GameGraph& game) const {
    const auto isMeasured = [](const SharedGraph& source) { return source->levelRows > 0; };
    if (std::ranges::none_of(blend_->sources, isMeasured)) {
        return;
    }
    game.levelRows = screenRows_;
    if (const NodeId player = game.player(); player != kNoNode && !blend_->nodes[player].terms.empty()) {
        const GameGraph& lead = *blend_->sources[heaviestFirst(blend_->nodes[player]).front().game];
        game.levelRows = std::max(screenRows_, lead.levelRows);
        game.direction = lead.direction;
    }
}

GameGraph Realiser::graph() const {
    GameGraph game{.name = blend_->name, .screenColumns = 0, .screenRows = screenRows_};
    std::vector<float> shares(blend_->sources.size());
    for (NodeId id = 0; id < std::ssize(blend_->nodes); ++id) {
        dress(game.nodes.emplace_back(edgesOf(id)), *blend_, blend_->nodes[id]);
        for (const Term& term : blend_->nodes[id].terms) {
            shares[term.game] += term.weight;
        }
    }
    makeNamesDistinct(game);
    fitLevels(game);
    for (std::size_t index = 0; index < blend_->sources.size(); ++index) {
        const GameGraph& source = *blend_->sources[index];
        const int shift = shifts_[index].category;
        for (const Succession& step : source.order) {
            game.order.push_back({step.from + shift, step.to + shift, step.count});
        }
        game.screenColumns = std::max(game.screenColumns, source.screenColumns);
        if (!source.credit.empty() && !game.credit.contains(source.credit)) {
            game.credit += (game.credit.empty() ? "" : " ") + source.credit;
        }
    }
    game.backdrop = blend_->sources[std::ranges::max_element(shares) - shares.begin()]->backdrop;
    return game;
}

} // namespace triptych::games
