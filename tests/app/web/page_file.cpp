#include "tests/app/web/page_file.h"

#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>

namespace triptych::test {

PageFile::PageFile(std::filesystem::path file) : path(std::move(file)), html(readFile(path)) {
    constexpr std::string_view kOpening = R"(type="application/json">)";
    const std::size_t start = html.find(kOpening) + kOpening.size();
    game = Json::parse(html.substr(start, html.find("</script>", start) - start));
}

PageFile PageFile::writtenBy(std::vector<std::string> arguments, const std::filesystem::path& file) {
    arguments.push_back(file);
    const Outcome outcome = runTriptych(arguments);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return PageFile(file);
}

std::string PageFile::bytes(std::size_t level, const char* key) const {
    return inflateBytes(*decodeBase64(game["levels"][level][key].get<std::string>()), path, 1'000'000);
}

QImage PageFile::atlas() const {
    return QImage::fromData(QByteArray::fromStdString(*decodeBase64(game["atlas"].get<std::string>())));
}

} // namespace triptych::test
