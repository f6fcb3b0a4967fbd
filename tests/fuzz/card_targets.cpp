#include "core/cards/checker/checker.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/games/games.h"
#include "core/cards/language/tokenizer.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/printed_text.h"
#include "core/cards/rules_text.h"
#include "core/cards/schema_inference.h"
#include "core/io/text.h"
#include "tests/fuzz/targets.h"

namespace triptych::test {
namespace {

using namespace cards;

std::shared_ptr<const Schema> magic() {
    static const auto schema = std::make_shared<const Schema>(loadSchema("magic"));
    return schema;
}

/// All that the pane works out about a face in order to show it.
void examine(const Schema& schema, const Face& face, const std::vector<Keyword>& keywords = {}) {
    findProblems(schema, face);
    findContradictions(schema, face);
    printedTextOf(schema, face, keywords);
    for (const Field& field : schema.fields) {
        tokenizeField(*schema.rules, field, face);
    }
}

void readAndExport(const std::filesystem::path& file, const std::shared_ptr<const Schema>& schema = magic()) {
    const CardSet set = readCardFile(file, schema).set;
    for (const Card& card : set.cards) {
        formatPlainText(*set.schema, card);
        std::ranges::for_each(card.faces, [&](const Face& face) { examine(*set.schema, face, set.keywords); });
    }
    const auto through = [&](const std::string& suffix) {
        const auto copy = file.parent_path() / ("copy" + suffix);
        writeCardFile(set, copy);
        return readBack([&] { return readCardFile(copy, set.schema).set; });
    };
    expect(through(".cardset").cards == set.cards, "a set file keeps every card as it is");
    constexpr std::array kOthers{".csv", ".json", ".jsonl", ".mse-set", ".xml"};
    if (!set.cards.empty()) {
        through(kOthers[file_size(file) % (3 + set.schema->rules->formats().size())]);
    }
}

void schema(const FuzzInput& input) {
    const auto game = std::make_shared<const Schema>(loadSchema(input.asFile("game.json")));
    readAndExport(input.folder.write("a.csv", "name,text,type,stock,cost,pt\nOwl,\"Draw\n[b]two\",Stall,3,2U,1/2\n"),
                  game);
}

void inferredSchema(const FuzzInput& input) {
    const auto file = input.asFile("a.csv");
    const std::string source = inferSchema(readTable(file), "own");
    readAndExport(file, std::make_shared<const Schema>(readBack([&] { return parseSchema(source, {}); })));
}

void manaCost(const FuzzInput& input) {
    const std::string typed = decodeText(input.bytes);
    manaValueOf(typed);
    const std::string cost = parseManaCost(typed);
    expect(readBack([&] { return parseManaCost(cost); }) == cost, "a tidy cost stays as it is");
    describeColors(colorsOf(cost));
}

void typeLine(const FuzzInput& input) {
    Face face;
    setTypeLine(face, decodeText(input.bytes));
    typedTypeLine(face);
    examine(*magic(), face);
}

void rulesText(const FuzzInput& input) {
    const std::string text = decodeText(input.bytes);
    const std::size_t nameEnd = std::min(text.find('\n'), text.size());
    Face face{.fields = {{key::kName, text.substr(0, nameEnd)}, {key::kText, std::string(trim(text.substr(nameEnd)))}}};
    setTypeLine(face, text.size() % 2 == 0 ? "Legendary Creature — Elf" : "Instant");
    joinRulesText(splitRulesText(magic()->rules->canonicalText(face)));
    splitSyllables(face[key::kName]);
    examine(*magic(), face, {{"Kindle", "Scry {param1}."}});
}

} // namespace

FuzzTargets cardTargets() {
    return {{"cardset", [](const FuzzInput& input) { readAndExport(input.asFile("a.cardset")); }},
            {"card-table", [](const FuzzInput& input) { readAndExport(input.asFile("a.csv")); }},
            {"card-json", [](const FuzzInput& input) { readAndExport(input.asFile("a.json")); }},
            {"card-text", [](const FuzzInput& input) { readAndExport(input.asFile("a.txt")); }},
            {"cockatrice", [](const FuzzInput& input) { readAndExport(input.asFile("a.xml")); }},
            {"mse", [](const FuzzInput& input) { readAndExport(input.asFile("a.set")); }},
            {"schema", schema},
            {"inferred-schema", inferredSchema},
            {"mana-cost", manaCost},
            {"type-line", typeLine},
            {"rules-text", rulesText}};
}

} // namespace triptych::test
