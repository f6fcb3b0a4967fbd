#include "core/common/system.h"
#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/encoding.h"
#include "core/io/files.h"
#include "core/io/json_numbers.h"
#include "core/io/resources.h"
#include "core/io/text.h"
#include "core/io/unpacking_stream.h"
#include "core/io/xml.h"
#include "tests/support/files.h"

#include <QStringEncoder>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("Errors name the file, the place and the cause") {
    CHECK_THROWS_WITH(parseJson("{\n\"a\": ]", {"a.json"}), ContainsSubstring("a.json:2:"));
    CHECK_THROWS_WITH(parseXml("<a>\n<b></a>", "a.xml"), ContainsSubstring("a.xml:2:"));
    CHECK_THROWS_WITH(readFile("no such file"), ContainsSubstring("no such file") && ContainsSubstring("No such file"));
}

TEST_CASE("Words are parted by any white space, no-break spaces too") {
    CHECK(splitWords("\u00a0 a\u00a0b\t\n\u00a9é\u00a0") == std::vector<std::string>{"a", "b", "\u00a9é"});
    CHECK(splitWords(" \u00a0").empty());
}

TEST_CASE("Deep nesting is refused, and XML entities are not expanded") {
    CHECK_THROWS_WITH(parseJson(std::string(100, '[') + std::string(100, ']'), {}), ContainsSubstring("64"));
    CHECK(parseXml(R"(<!DOCTYPE a [<!ENTITY big "boom">]><a>&big;</a>)", "a.xml").child_value("a") == "&big;"s);
}

TEST_CASE("XML that says two things, or names no character, is refused") {
    CHECK_THROWS_WITH(parseXml("<a>\n<b x='1' y='2' x='3'/></a>", "a.xml"),
                      ContainsSubstring("a.xml:2:") && ContainsSubstring("its x twice"));
    CHECK_THROWS_WITH(parseXml("<a>&#2147483647;</a>", "a.xml"), ContainsSubstring("no character"));
    CHECK_THROWS_WITH(parseXml("<a b='&#xD800;'/>", "a.xml"), ContainsSubstring("no character"));
    CHECK(parseXml("<a>&#233;</a>", "a.xml").child_value("a") == "é"s);
}

TEST_CASE("A number that an int cannot hold is refused, not wrapped or cut") {
    CHECK(wholeNumber(Json(-7)) == -7);
    CHECK(wholeNumber(Json(2.0)) == 2);
    for (const char* text : {"4294967296", "-1e30", "0.5", "\"2\"", "null"}) {
        CHECK_THROWS_WITH(wholeNumber(parseJson(text, {})), ContainsSubstring("should be a whole number"));
    }
}

TEST_CASE("Archives and encodings round-trip, and damage is refused") {
    const test::TempFolder folder;
    const std::string bytes = "a\0\xFF b"s;
    const Archive entries{{"set", bytes}, {"art/é.png", ""}};
    writeZip(folder / "a.zip", entries);
    CHECK(readZip(folder / "a.zip") == entries);
    CHECK_THROWS_AS(readZip(folder.write("b.zip", readFile(folder / "a.zip").substr(0, 40))), Error);
    CHECK(inflateBytes(deflateBytes(bytes, GENERATE(Wrapper::Zlib, Wrapper::Gzip)), "a", 100) == bytes);
    CHECK(encodeBase64("Man!") == "TWFuIQ==");
    CHECK(decodeBase64(encodeBase64(bytes)) == bytes);
    CHECK_FALSE(decodeBase64("a*b"));
}

TEST_CASE("A name outside ASCII is the same file to Qt, the standard library and zlib") {
    const test::TempFolder folder;
    const auto file = folder.write("Уровень 一/é.txt", deflateBytes("a\r\n\x1A\n", Wrapper::Gzip));
    CHECK(exists(folder / u"Уровень 一" / u"é.txt"));
    CHECK(std::filesystem::directory_iterator(file.parent_path())->path().filename().string() == "é.txt");
    CHECK(inflateBytes(readFile(file), file, 100) == "a\r\n\x1A\n");
    std::string unpacked;
    std::getline(UnpackingStream(file), unpacked, '\0');
    CHECK(unpacked == "a\r\n\x1A\n");
    CHECK_THROWS_WITH(readFile(folder / "нет"), ContainsSubstring("нет"));
}

TEST_CASE("Text in an old code page is told by its script") {
    const auto [codePage, text] = GENERATE(table<const char*, std::string>({
        {"windows-1252", "name,text\nCafé Owl,Draw a card \u2014 then discard one.\n"},
        {"windows-1251", "name,text\nНочная сова,Когда это существо выходит на поле, возьмите карту.\n"},
        {"Shift_JIS", "name,text\n夜のふくろう,これが戦場に出たとき、カードを一枚引く。\n"},
    }));
    const QByteArray bytes = QStringEncoder(codePage).encode(QString::fromStdString(text));
    CHECK(toUtf8(bytes.toStdString(), "a.csv") == text);
}

TEST_CASE("The resources are found beside the program") {
    CHECK(exists(os::ownBinary()));
    CHECK(os::ownBinary().stem() == "test_io");
    CHECK(parseJson(readFile(resourcePath("games/classic.json")), {}).contains("kinds"));
}
