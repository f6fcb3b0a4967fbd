#include "core/cards/checker/checker.h"
#include "core/cards/completion/brief.h"
#include "core/cards/completion/judge.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/frame/frame_file.h"
#include "core/cards/games/games.h"
#include "core/cards/language/tokenizer.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/printed_text.h"
#include "core/cards/rules_text.h"
#include "core/cards/schema_inference.h"
#include "core/io/text.h"
#include "models/cards/lstm_card_model.h"
#include "tests/fuzz/targets.h"
#include "widgets/render/cards/card_painter.h"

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

void table(const FuzzInput& input) {
    const auto file = input.asFile("a.csv");
    const Table read = readTable(file);
    for (const Table::Row& row : read.rows) {
        expect(row.cells.size() >= read.header.size(), "every row is as wide as the header");
    }
    std::vector<std::string> cells = read.header;
    cells.emplace_back("last");
    expect(readBack([&] { return parseTable("sep=,\n" + formatRow(cells), "b.csv"); }).header == cells,
           "a row is read as it was written");
    if (input.bytes.size() % 2 == 0) {
        readAndExport(file);
    } else {
        const std::string source = inferSchema(read, "own");
        readAndExport(file, std::make_shared<const Schema>(readBack([&] { return parseSchema(source, {}); })));
    }
}

/// What a designer types: a line each for the name, the cost, the type and the brief, and then the rules text.
void fields(const FuzzInput& input) {
    static const auto model = loadCardModel(defaultCardModelPath(*magic()), Device::Cpu);
    const std::string typed = decodeText(input.bytes);
    auto lines = std::ranges::to<std::vector<std::string>>(split(typed, '\n'));
    lines.resize(std::max(lines.size(), 5UZ));
    Face face{
        .fields = {{key::kName, lines[0]}, {key::kText, join(std::vector(lines.begin() + 4, lines.end()), "\n")}}};
    setTypeLine(face, lines[2]);
    typedTypeLine(face);
    joinRulesText(splitRulesText(magic()->rules->canonicalText(face)));
    splitSyllables(face[key::kName]);
    examine(*magic(), face, {{"Kindle", "Scry {param1}."}});
    readBrief(model->language(), {.fields = {{key::kBrief, lines[3]}}});

    manaValueOf(lines[1]);
    const std::string cost = parseManaCost(lines[1]);
    expect(readBack([&] { return parseManaCost(cost); }) == cost, "a tidy cost stays as it is");
    describeColors(colorsOf(cost));
    face.fields[key::kManaCost] = cost;
    verdictOn(*model, face);
}

void frame(const FuzzInput& input) {
    static const CardSet set = readCardFile(fixturePath("core/cards/version-1.cardset"), magic()).set;
    CardStyle style = CardStyle::of(set);
    style.useFrame(std::make_shared<const FrameTemplate>(readFrameFile(input.asFile("a.cardframe"))));
    const Card& card = set.cards[input.bytes.size() % set.cards.size()];
    findMisfits(style, card);
    renderCard(style, card, 0, 63);
    const Json saved = frameToJson(*style.frame);
    expect(frameToJson(readBack([&] { return parseFrame(saved, {}); })) == saved, "a frame is saved as it was read");
}

} // namespace

FuzzTargets cardTargets() {
    return {{"cardset", [](const FuzzInput& input) { readAndExport(input.asFile("a.cardset")); }},
            {"table", table},
            {"card-json", [](const FuzzInput& input) { readAndExport(input.asFile("a.json")); }},
            {"card-text", [](const FuzzInput& input) { readAndExport(input.asFile("a.txt")); }},
            {"cockatrice", [](const FuzzInput& input) { readAndExport(input.asFile("a.xml")); }},
            {"mse", [](const FuzzInput& input) { readAndExport(input.asFile("a.set")); }},
            {"schema", schema},
            {"card-fields", fields},
            {"card-frame", frame}};
}

} // namespace triptych::test
