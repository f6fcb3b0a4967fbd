#include "core/levels/formats/tiled/xml_text.h"

#include "core/io/text.h"

#include <fmt/format.h>

#include <sstream>

namespace triptych::levels::tiled {
namespace {

std::string escaped(std::string value) {
    for (const auto& [letter, entity] :
         {std::pair("&", "&amp;"), {"<", "&lt;"}, {"\"", "&quot;"}, {"'", "&apos;"}, {"\n", "&#10;"}}) {
        value = replaceAll(std::move(value), letter, entity);
    }
    return value;
}

/// A node that was parsed remembers its offset in the text, which pairs it with its twin in the other tree.
class Patcher {
public:
    explicit Patcher(std::string_view text) : text_(text) {}

    std::string patched(const pugi::xml_node& before, const pugi::xml_node& after) && {
        copy(0, startOf(before.first_child()));
        patchChildren(before, after, text_.size());
        return std::move(result_);
    }

private:
    void copy(std::size_t from, std::size_t to) { result_ += text_.substr(from, to - from); }

    std::size_t startOf(const pugi::xml_node& node) const {
        const auto offset = static_cast<std::size_t>(node.offset_debug());
        return node.type() == pugi::node_pcdata ? offset : text_.rfind('<', offset - 1);
    }

    void patchChildren(const pugi::xml_node& before, const pugi::xml_node& after, std::size_t end) {
        pugi::xml_node twin = before.first_child();
        for (const pugi::xml_node& child : after.children()) {
            if (child.offset_debug() >= 0 && child.offset_debug() < twin.offset_debug()) {
                twin = before.first_child(); // It has been moved past its siblings.
            }
            while (!twin.empty() && twin.offset_debug() < child.offset_debug()) {
                twin = twin.next_sibling();
            }
            if (child.offset_debug() < 0 || std::string_view(twin.value()) != child.value()) {
                std::ostringstream printed;
                child.print(printed, "", pugi::format_raw);
                result_ += printed.view();
                continue;
            }
            const std::size_t stop = twin.next_sibling().empty() ? end : startOf(twin.next_sibling());
            if (child.type() == pugi::node_element) {
                patchElement(twin, child, stop);
            } else {
                copy(startOf(twin), stop);
            }
        }
    }

    /// Writes the start tag up to its last attribute, and returns where that ends in the text.
    std::size_t patchAttributes(const pugi::xml_node& before, const pugi::xml_node& after) {
        std::size_t at = static_cast<std::size_t>(before.offset_debug()) + std::string_view(before.name()).size();
        copy(startOf(before), at);
        for (const pugi::xml_attribute& old : before.attributes()) {
            const std::size_t open = text_.find_first_of("\"'", at);
            const std::size_t close = text_.find(text_[open], open + 1);
            const pugi::xml_attribute now = after.attribute(old.name());
            if (!now.empty() && std::string_view(now.value()) == old.value()) {
                copy(at, close + 1);
            } else if (!now.empty()) {
                copy(at, open + 1);
                result_ += escaped(now.value()) + text_[close];
            }
            at = close + 1;
        }
        for (const pugi::xml_attribute& now : after.attributes()) {
            if (before.attribute(now.name()).empty()) {
                result_ += fmt::format(R"( {}="{}")", now.name(), escaped(now.value()));
            }
        }
        return at;
    }

    void patchElement(const pugi::xml_node& before, const pugi::xml_node& after, std::size_t end) {
        const std::size_t attributesEnd = patchAttributes(before, after);
        const std::size_t tagEnd = text_.find('>', attributesEnd) + 1;
        if (text_[tagEnd - 2] != '/') {
            const std::size_t closing = text_.rfind("</", end - 2);
            copy(attributesEnd, tagEnd);
            patchChildren(before, after, closing);
            copy(closing, end);
        } else if (after.first_child().empty()) {
            copy(attributesEnd, end);
        } else {
            result_ += '>';
            patchChildren(before, after, tagEnd);
            result_ += fmt::format("</{}>", after.name());
            copy(tagEnd, end);
        }
    }

    std::string_view text_;
    std::string result_;
};

} // namespace

std::string patchedXml(std::string_view text, const pugi::xml_node& before, const pugi::xml_node& after) {
    return Patcher(text).patched(before, after);
}

} // namespace triptych::levels::tiled
