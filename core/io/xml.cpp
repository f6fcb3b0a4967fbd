#include "core/io/xml.h"

#include "core/io/limits.h"
#include "core/io/text.h"

#include <QByteArrayView>
#include <fmt/format.h>

#include <algorithm>

namespace triptych {
namespace {

/// Finds what XML forbids and pugixml lets through, and nesting beyond the limit.
struct FaultFinder : pugi::xml_tree_walker {
    std::string fault;
    std::ptrdiff_t offset = 0;

    bool for_each(pugi::xml_node& node) override {
        offset = node.offset_debug();
        if (depth() >= limits::kNesting && node.type() == pugi::node_element) {
            fault = fmt::format("nested deeper than the limit of {}", limits::kNesting);
        }
        checkCharacters(node.value());
        names_.clear();
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            checkCharacters(attribute.value());
            names_.emplace_back(attribute.name());
        }
        std::ranges::sort(names_);
        if (const auto twice = std::ranges::adjacent_find(names_); twice != names_.end()) {
            fault = fmt::format("not valid XML: this {} has its {} twice", node.name(), *twice);
        }
        return fault.empty();
    }

private:
    /// The file's own text is UTF-8 by now.
    void checkCharacters(QByteArrayView value) {
        if (!value.isValidUtf8()) {
            fault = "not valid XML: a number after &# here stands for no character";
        }
    }

    std::vector<std::string_view> names_;
};

} // namespace

pugi::xml_document parseXml(std::string_view text, const std::filesystem::path& file, unsigned options) {
    pugi::xml_document document;
    if (const auto result = document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8); !result) {
        throw Error(placeAt(text, result.offset, file), "not valid XML: " + toLower(result.description()));
    }
    if (FaultFinder finder; !document.traverse(finder)) {
        throw Error(placeAt(text, finder.offset, file), finder.fault);
    }
    return document;
}

} // namespace triptych
