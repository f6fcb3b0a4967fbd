#include "core/io/xlsx.h"

#include "core/common/mapped.h"
#include "core/io/archive.h"
#include "core/io/gdal.h"
#include "core/io/text.h"
#include "core/io/xml.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <gdal.h>

#include <ranges>
#include <sstream>

extern "C" void RegisterOGRXLSX(); // NOLINT(readability-identifier-naming): declared in a vast header of C++.

namespace triptych {
namespace {

/// Some writers put a namespace prefix on every element.
std::vector<pugi::xml_node> named(pugi::xml_node parent, std::string_view name, std::string_view condition = "true()") {
    const std::string path = fmt::format(".//*[local-name()='{}'][{}]", name, condition);
    pugi::xpath_node_set found = parent.select_nodes(path.c_str());
    found.sort();
    return mapped(found, &pugi::xpath_node::node);
}

/// Takes out of a part what GDAL would misread: it shows hidden sheets and phonetic hints, keeps only the first run of
/// an inline string, and looks for a date's letters in a number's label too.
std::string simplified(const pugi::xml_document& part) {
    // Backward, because a node goes with the one that holds it.
    for (const auto& [name, condition] :
         {std::pair("sheet", "@state='hidden' or @state='veryHidden'"), {"rPh", "true()"}}) {
        for (const pugi::xml_node node : named(part, name, condition) | std::views::reverse) {
            node.parent().remove_child(node);
        }
    }
    for (pugi::xml_node string : named(part, "is", "*[2]") | std::views::reverse) {
        std::string text;
        for (const pugi::xml_node run : named(string, "t")) {
            text += run.text().get();
        }
        string.remove_children();
        string.append_child("t").text() = text.c_str();
    }
    for (const pugi::xml_node truth : named(part, "v", "../@t='b'")) {
        truth.text() = truth.text().as_bool() ? "TRUE" : "FALSE";
    }
    for (const pugi::xml_node format : named(part, "numFmt")) {
        const QRegularExpression labels(R"("[^"]*"|\[[^\]]*\]|[\\_*].)");
        const QString code = QString(format.attribute("formatCode").value()).remove(labels).toLower();
        format.attribute("formatCode") = code.contains('m') && code.contains('d') ? "yyyy-mm-dd" : "0";
    }
    std::ostringstream text;
    part.save(text, "", pugi::format_raw | pugi::format_skip_control_chars);
    return std::move(text).str();
}

std::string workbookIn(const std::filesystem::path& file, const TableShape& shape) {
    Archive parts = readZip(file);
    if (!parts.contains("xl/workbook.xml")) {
        throw Error({file}, "this is not an Excel workbook");
    }
    for (auto& [name, content] : parts) {
        if (name.starts_with("xl/") && name.ends_with(".xml") && !name.starts_with("xl/drawings")) {
            const auto part = parseXml(content, file / name, pugi::parse_default | pugi::parse_ws_pcdata);
            if (named(part, "row", "*/*").size() > shape.mostRows || !named(part, "row", "@r>1048576").empty()) {
                throw Error({file}, shape.tooManyRows); // GDAL holds a whole sheet before it gives a row.
            }
            content = simplified(part);
        }
    }
    parts["[Content_Types].xml"] = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml";
    return packZip(parts, Packing::Stored);
}

std::string cellText(std::string text) {
    static const QRegularExpression kDate(R"(^\d{4}/\d\d/\d\d( 00:00:00)?$)");
    if (text.size() >= 10 && text[4] == '/' && QString::fromStdString(text).contains(kDate)) {
        return replaceAll(text.substr(0, 10), "/", "-");
    }
    return replaceAll(replaceAll(replaceAll(std::move(text), "_x000D_", ""), "_x000A_", "\n"), "\r", "");
}

void readRows(OGRLayerH sheet, TableBuilder& table) {
    using Feature = std::unique_ptr<std::remove_pointer_t<OGRFeatureH>, void (*)(OGRFeatureH)>;
    for (int line = 1; const Feature cells{TRIPTYCH_GDAL(OGR_L_GetNextFeature)(sheet), TRIPTYCH_GDAL(OGR_F_Destroy)};
         ++line) {
        Table::Row row{.line = line};
        for (int column = 0; column < TRIPTYCH_GDAL(OGR_F_GetFieldCount)(cells.get()); ++column) {
            row.cells.push_back(cellText(TRIPTYCH_GDAL(OGR_F_GetFieldAsString)(cells.get(), column)));
        }
        table.add(std::move(row));
    }
}

} // namespace

Table readXlsx(const std::filesystem::path& file, const TableShape& shape) {
    const std::string bytes = workbookIn(file, shape);
    const gdal::Input input(bytes);
    [[maybe_unused]] static const bool kIsRegistered = (TRIPTYCH_GDAL(RegisterOGRXLSX)(), true);
    const std::array<const char*, 3> options{"HEADERS=DISABLE", "FIELD_TYPES=STRING", nullptr};
    const std::unique_ptr<void, CPLErr (*)(GDALDatasetH)> workbook(
        TRIPTYCH_GDAL(GDALOpenEx)(input.name(), GDAL_OF_VECTOR, nullptr, options.data(), nullptr),
        TRIPTYCH_GDAL(GDALClose));
    const auto usualColumnsOf = [&](const Table& table) {
        return std::ranges::count_if(shape.usualColumns,
                                     [&](auto name) { return table.findColumn({name}).has_value(); });
    };
    std::optional<Table> first;
    for (int sheet = 0; workbook && sheet < TRIPTYCH_GDAL(GDALDatasetGetLayerCount)(workbook.get()); ++sheet) {
        TableBuilder table(file, shape);
        readRows(TRIPTYCH_GDAL(GDALDatasetGetLayer)(workbook.get(), sheet), table);
        if (!input.failure().empty()) {
            throw Error({file}, "the workbook is damaged: " + replaceAll(input.failure(), input.name(), ""));
        }
        if (table.rowCount() < 2) {
            continue;
        }
        // A cover sheet, with none of the usual columns, gives way to a wider table that has some.
        Table found = std::move(table).finish();
        if (first ? usualColumnsOf(found) > 1 && found.header.size() > first->header.size()
                  : usualColumnsOf(found) > 0) {
            return found;
        }
        if (!first) {
            first = std::move(found);
        }
    }
    return first ? std::move(*first) : throw Error({file}, "no visible sheet has a header with rows below it");
}

} // namespace triptych
