#include "core/io/xml.h"

#include "core/io/limits.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych {
namespace {

struct DepthCheck : pugi::xml_tree_walker {
    std::ptrdiff_t tooDeepAt = 0;

    bool for_each(pugi::xml_node& node) override {
        tooDeepAt = node.offset_debug();
        return depth() < limits::kNesting || node.type() != pugi::node_element;
    }
};

} // namespace

pugi::xml_document parseXml(std::string_view text, const std::filesystem::path& file, unsigned options) {
    pugi::xml_document document;
    if (const auto result = document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8); !result) {
        throw Error(placeAt(text, result.offset, file), "not valid XML: " + toLower(result.description()));
    }
    if (DepthCheck check; !document.traverse(check)) {
        throw Error(placeAt(text, check.tooDeepAt, file),
                    fmt::format("nested deeper than the limit of {}", limits::kNesting));
    }
    return document;
}

} // namespace triptych
