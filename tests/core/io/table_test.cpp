#include "core/io/archive.h"
#include "core/io/table.h"
#include "core/io/text.h"
#include "core/io/xlsx.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;
using Cells = std::vector<std::string>;

namespace {

std::string cell(std::string_view text) {
    return fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", text);
}

/// The sheets are "Draft", in this state, and "Cards", with these rows below its header. Style 1 has this format.
Table workbook(const std::string& rows, std::string_view format = "0", std::string_view draft = "hidden",
               std::string_view title = "Name") {
    const auto sheet = [](const std::string& header, const std::string& body) {
        return fmt::format(R"(<worksheet><sheetData><row r="1">{}</row>{}</sheetData></worksheet>)", header, body);
    };
    const test::TempFolder folder;
    writeZip(folder / "a.xlsx",
             {{"xl/workbook.xml", fmt::format(R"(<workbook xmlns:r="r"><sheets><sheet name="Draft" state="{}" r:id="a"/>
                  <sheet name="Cards" r:id="b"/></sheets></workbook>)",
                                              draft)},
              {"xl/_rels/workbook.xml.rels", R"(<Relationships><Relationship Id="a" Type="/worksheet" Target="a.xml"/>
                  <Relationship Id="b" Type="/worksheet" Target="/xl/b.xml"/></Relationships>)"},
              {"xl/styles.xml", fmt::format(R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode='{}'/></numFmts>
                  <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>)",
                                            format)},
              {"xl/sharedStrings.xml",
               "<sst><si><r><t>O</t></r><r><t>wl</t></r></si><si><t>竜</t><rPh><t>リュウ</t></rPh></si></sst>"},
              {"xl/a.xml", sheet(cell(title), R"(<row r="2">)" + cell("Old") + "</row>")},
              {"xl/b.xml", sheet(cell("Name") + cell("Text") + cell("Power"), rows)}});
    return readXlsx(folder / "a.xlsx", {{"name", "text"}});
}

} // namespace

TEST_CASE("Text reads the same in every encoding and line end") {
    const std::string bytes = GENERATE("é\nb"s, "\xEF\xBB\xBFé\r\nb"s, "\xE9\rb"s, "\xFF\xFE\xE9\0\n\0b\0"s,
                                       "\xFE\xFF\0\xE9\0\n\0b"s, "\xE9\0\n\0b\0"s, "\0\xE9\0\n\0b"s);
    CHECK(decodeText(bytes) == "é\nb");
}

TEST_CASE("Western, Russian and Japanese code pages open") {
    CHECK(decodeText("name\nCr\xE8me\n") == "name\nCrème\n");
    CHECK(decodeText("It can\x92t, Lim-D\xFBl") == "It can’t, Lim-Dûl");
    CHECK(decodeText("name\n\xC4\xF0\xE0\xEA\xEE\xED\n") == "name\nДракон\n");
    CHECK(decodeText("name\n\x83\x68\x83\x89\x83\x53\x83\x93\n") == "name\nドラゴン\n");
}

TEST_CASE("One bad byte is refused by its place, and garbles nothing") {
    CHECK_THROWS_WITH(decodeText("Séance\nIt can\x92t", "a.csv"),
                      ContainsSubstring("a.csv:2:7") && ContainsSubstring("UTF-8"));
}

TEST_CASE("Numbers take a decimal point or comma, and nothing else") {
    CHECK(parseNumber("1.5") == 1.5);
    CHECK(parseNumber(" 1,5 ") == 1.5);
    CHECK(parseNumber("0,125") == 0.125);
    CHECK_FALSE(parseNumber("1.5x"));
    CHECK_FALSE(parseNumber("nan"));
    CHECK_FALSE(parseInteger("1.5"));
}

TEST_CASE("A comma before three digits is a decimal one only where its column shows that") {
    CHECK_FALSE(parseNumber(GENERATE("1,000", "-12,500", "+1,000")));
    const Table table = parseTable("frame;fun\n1,000;4,125\n2;4,5\n", "a.csv");
    CHECK(table.number(table.rows[0], 1) == 4.125);
    CHECK_THROWS_WITH(table.number(table.rows[0], 0), ContainsSubstring("a.csv:2") && ContainsSubstring("thousands"));
}

TEST_CASE("A table reads the same with any separator, title and empty rows") {
    const std::string text =
        GENERATE("Name,Mana Cost\n\"a,\"\"b\"\"\",2\n", "My set;\n\nname;mana_cost\n;\n\"a,\"\"b\"\"\";2",
                 "NAME\tMANACOST\n\"a,\"\"b\"\"\"\t2\n\n", "sep=:\nName:Mana Cost\na,\"b\":2",
                 "Name, Mana Cost\n \"a,\"\"b\"\"\" , \"2\"");
    const Table table = parseTable(text, "a.csv");
    CHECK(table.requireColumn({"mana cost"}) == 1);
    REQUIRE(table.rows.size() == 1);
    CHECK(table.rows[0].cells == Cells{"a,\"b\"", "2"});
}

TEST_CASE("What a quoted cell holds is text, and no sign of the separator") {
    const Table table = parseTable("Name,Notes\nOwl,\"a;b\nc;d\ne;f\ng;h\"\n\"Elk, \",\"say, \"\"hi\"\"\"\n", "a.csv");
    REQUIRE(table.rows.size() == 2);
    CHECK(table.rows[0].cells == Cells{"Owl", "a;b\nc;d\ne;f\ng;h"});
    CHECK(table.rows[1].cells == Cells{"Elk, ", "say, \"hi\""});
    CHECK(table.rows[1].line == 6);
}

TEST_CASE("A stray quotation mark loses no letter, and an open one is refused by its line") {
    CHECK(parseTable("a,b,c\n\"Ann \"\"Fox\" Lee\",5\" tall,\"Red\" Tom\n", "a.csv").rows.at(0).cells ==
          Cells{"Ann \"Fox\" Lee", "5\" tall", "\"Red\" Tom"});
    const char* text = GENERATE("a,b\nOwl,\"wise\nElk,tall\n", "a,b\nOwl,\"wise\nElk,\"tall, brown\"\n");
    CHECK_THROWS_WITH(parseTable(text, "a.csv"), ContainsSubstring("a.csv:2") && ContainsSubstring("never closed"));
}

TEST_CASE("A header is known by its names, under a full title or above a fuller row") {
    const char* text = GENERATE("Set,Tides,By,Me\nName,Cost\nOwl,2\n", "Name,Cost\nOwl,2,too,cheap\n");
    CHECK(parseTable(text, "a.csv", {{"name", "cost"}}).header == Cells{"Name", "Cost"});
}

TEST_CASE("No cell of a written table is a formula, and each reads back as it was") {
    const Cells cells{"=1+1", "@A1", "+x", "-x", "'=a", "-2", "'a"};
    CHECK(formatRow(cells) == "'=1+1,'@A1,'+x,'-x,''=a,-2,'a\n");
    CHECK(parseTable(formatRow(cells), "a.csv").header == cells);
}

TEST_CASE("A workbook gives its shared, inline, rich and skipped cells") {
    const Table table = workbook(R"(<row r="3"><c r="A3" t="s"><v>0</v></c><c r="C3"><v>2</v></c></row>
        <row r="4"><c t="s"><v>1</v></c><c t="inlineStr"><is><r><t>Fly</t></r><r><t>ing</t></r></is></c>
        <c t="b"><v>1</v></c></row><row r="1048576"/>)");
    CHECK(table.header == Cells{"Name", "Text", "Power"});
    REQUIRE(table.rows.size() == 2);
    CHECK(table.rows[0].cells == Cells{"Owl", "", "2"});
    CHECK(table.rows[0].line == 3);
    CHECK(table.rows[1].cells == Cells{"竜", "Flying", "TRUE"});
}

TEST_CASE("Neither a hidden sheet nor a cover is the table") {
    const std::string row = R"(<row r="2">)" + cell("New") + "</row>";
    CHECK(workbook(row, "0", GENERATE("hidden", "veryHidden")).rows.at(0).cells[0] == "New");
    CHECK(workbook(row, "0", "visible").rows.at(0).cells[0] == "Old");
    CHECK(workbook(row, "0", "visible", "About this set").rows.at(0).cells[0] == "New");
}

TEST_CASE("A number's label does not make it a date, and a date's format does") {
    const std::string row = R"(<row r="2"><c s="1"><v>46056</v></c></row>)";
    for (const char* label : {R"(0" dmg")", R"(0" ADD")", R"(0\ \d\m\g)", "[Red]0;[Magenta]0", "#,##0"}) {
        CHECK(workbook(row, label).rows.at(0).cells[0] == "46056");
    }
    for (const char* date : {"m/d", "d-mmm", "[$-409]dd/mm/yyyy;@"}) {
        CHECK(workbook(row, date).rows.at(0).cells[0] == "2026-02-03");
    }
}

TEST_CASE("A cell that is no number is named by its line") {
    const Table table = parseTable("name,fun\na,1\nb,lots\n", "a.csv");
    CHECK_THROWS_WITH(table.number(table.rows.at(1), 1), ContainsSubstring("a.csv:3") && ContainsSubstring("lots"));
}
