#include "core/io/xlsx.h"

#include "core/io/archive.h"
#include "core/io/text.h"
#include "core/io/xml.h"

#include <fmt/chrono.h>

#include <chrono>
#include <map>

namespace triptych {
namespace {

constexpr std::size_t kMostColumns = 16'384;

/// Some writers put a namespace prefix on every element.
pugi::xpath_node_set named(pugi::xml_node parent, std::string_view name) {
    return parent.select_nodes(fmt::format(".//*[local-name()='{}']", name).c_str());
}

/// The text runs of a string, without its phonetic hints.
std::string textOf(pugi::xml_node node) {
    std::string text;
    for (const pugi::xml_node child : node.children()) {
        const std::string_view name = split(child.name(), ':').back();
        text += name == "t" || name == "v" ? child.text().get() : (name == "r" || name == "is" ? textOf(child) : "");
    }
    return replaceAll(replaceAll(replaceAll(text, "_x000D_", ""), "_x000A_", "\n"), "\r", "");
}

/// "AB12" is in column 27.
std::size_t columnOf(std::string_view reference) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, std::min<std::size_t>(reference.find_first_of("0123456789"), 3))) {
        column = column * 26 + (letter - 'A' + 1);
    }
    return std::min(column - 1, kMostColumns);
}

class Workbook {
public:
    explicit Workbook(const std::filesystem::path& file) : file_(file), entries_(readZip(file)) {
        if (!entries_.contains("xl/workbook.xml")) {
            throw Error({file}, "this is not an Excel workbook");
        }
        const pugi::xml_document strings = part("xl/sharedStrings.xml");
        for (const pugi::xpath_node& item : named(strings, "si")) {
            strings_.push_back(textOf(item.node()));
        }
        readStyles();
    }

    Table firstTable(const TableShape& shape) const {
        const pugi::xml_document workbook = part("xl/workbook.xml");
        const pugi::xml_document relations = part("xl/_rels/workbook.xml.rels");
        for (const pugi::xpath_node& sheet : named(workbook, "sheet")) {
            const char* id = sheet.node().select_node("@*[local-name()='id']").attribute().value();
            const std::string target =
                relations.document_element().find_child_by_attribute("Id", id).attribute("Target").value();
            TableBuilder table(file_, shape);
            readRows(part(target.starts_with('/') ? target.substr(1) : "xl/" + target), table);
            if (table.rowCount() > 1) {
                return std::move(table).finish();
            }
        }
        throw Error({file_}, "no sheet has a header with rows below it");
    }

private:
    pugi::xml_document part(const std::string& name) const {
        const auto entry = entries_.find(name);
        return entry == entries_.end()
                   ? pugi::xml_document()
                   : parseXml(entry->second, file_ / name, pugi::parse_default | pugi::parse_ws_pcdata);
    }

    void readStyles() {
        const pugi::xml_document styles = part("xl/styles.xml");
        std::map<int, std::string> customFormats;
        for (const pugi::xpath_node& format : named(styles, "numFmt")) {
            customFormats[format.node().attribute("numFmtId").as_int()] =
                toLower(format.node().attribute("formatCode").value());
        }
        for (const pugi::xpath_node& style : named(named(styles, "cellXfs").first().node(), "xf")) {
            const int id = style.node().attribute("numFmtId").as_int();
            const std::string& custom = customFormats[id];
            isDateStyle_.push_back((id >= 14 && id <= 22) || (custom.contains('m') && custom.contains('d')));
        }
    }

    std::string valueOf(pugi::xml_node cell) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        std::string text = textOf(cell);
        const std::size_t style = cell.attribute("s").as_uint();
        const auto whole = parseInteger(text);
        if (type == "s" && whole >= 0 && whole < std::ssize(strings_)) {
            return strings_[*whole];
        }
        if (type == "n" && whole && style < isDateStyle_.size() && isDateStyle_[style]) {
            using namespace std::chrono;
            return fmt::format("{:%F}", sys_days(1899y / December / 30) + days(*whole));
        }
        return type == "b" ? (text == "1" ? "TRUE" : "FALSE") : text;
    }

    void readRows(const pugi::xml_document& sheet, TableBuilder& table) const {
        for (const pugi::xpath_node& found : named(sheet, "row")) {
            Table::Row row{.line = found.node().attribute("r").as_int(static_cast<int>(table.rowCount()) + 1)};
            std::size_t next = 0;
            for (const pugi::xml_node cell : found.node().children()) {
                if (cell.type() != pugi::node_element) {
                    continue;
                }
                const std::size_t column = cell.attribute("r").empty() ? next : columnOf(cell.attribute("r").value());
                next = column + 1;
                if (std::string value = valueOf(cell); !value.empty()) {
                    row.cells.resize(std::max(row.cells.size(), next));
                    row.cells[column] = std::move(value);
                }
            }
            table.add(std::move(row));
        }
    }

    std::filesystem::path file_;
    Archive entries_;
    std::vector<std::string> strings_;
    std::vector<bool> isDateStyle_;
};

} // namespace

Table readXlsx(const std::filesystem::path& file, const TableShape& shape) {
    return Workbook(file).firstTable(shape);
}

} // namespace triptych
