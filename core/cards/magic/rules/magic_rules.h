#pragma once

#include "core/cards/game_rules.h"

namespace triptych::cards {

class MagicRules final : public GameRules {
public:
    MagicRules();

    std::string spell(const Field& field, std::string_view typed) const override;
    std::string describe(const Field& field, const std::string& value) const override;
    bool derives(const Field& field) const override { return !field.followsFrom.empty(); }
    void derive(Face& face) const override;
    void setTypeLine(Face& face, std::string_view typed) const override;
    std::string typedTypeLine(const Face& face) const override;
    std::vector<std::string> subtypesOf(const Face& face) const override;
    std::string canonicalText(const Face& face) const override;
    bool needsCost(const Face& face) const override;

    std::string describeType(const Field& field, const Face& face) const override;
    bool mayLack(const Field& field, const Face& face) const override;
    bool mayHaveAnyField(const Face& face) const override;
    void findProblems(const Face& face, Findings& findings) const override;
    void findContradictions(const Face& given, Findings& findings) const override;
    void findAdvice(const Face& face, const CorpusFacts& facts, Findings& findings) const override;
    void countUsage(const Face& face, WordUsage& usage) const override;
    bool recognizes(const Face& face) const override;

    bool isWholeValue(const std::string& key, const Face& face) const override;
    bool isStartOfValue(const std::string& key, const std::string& start, const Face& face) const override;
    std::optional<std::string> dictate(const Field& field, const Face& given, const Face& draft) const override;
    Naming namingOf(const Face& face) const override;
    void matchName(Face& face, const Face& given) const override;
    std::string findNonsense(const Face& face) const override;
    std::span<const Effect> effects() const override;
    std::vector<const Effect*> effectsOf(const Face& face) const override;

    void print(const Schema& schema, const Face& face, PrintedText& text) const override;
    std::string shelfOf(const Schema& schema, const Face& face) const override;
    bool countsInSet(const Face& face) const override;
    void addTallies(std::span<const Face* const> faces, std::vector<Tally>& tallies) const override;
    const SetRules& setRules() const override;

    std::span<const CardFormat> formats() const override;
    std::vector<Record> splitRecord(const Schema& schema, const Record& record) const override;
    void readColumn(const Schema& schema, const std::string& key, const std::string& value, Face& face) const override;
    void settle(Card& card) const override;
    std::string prepareRows(std::span<Record> rows) const override;
    void settleRow(Face& face) const override;
    bool readPostedLine(const PostedLine& line, Record& record) const override;
    std::vector<std::string> postedLines(const Schema& schema, const Face& face) const override;
    nlohmann::ordered_json toJson(const Schema& schema, const Face& face) const override;
};

} // namespace triptych::cards
