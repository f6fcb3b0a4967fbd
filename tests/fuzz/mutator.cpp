#include "tests/fuzz/mutator.h"

#include "core/common/mapped.h"
#include "core/io/json.h"
#include "core/io/text.h"

#include <pugixml.hpp>

#include <sstream>

namespace triptych::test {
namespace {

constexpr std::array kEdgeNumbers{"0",     "-1",         "1",           "2",          "0.5",   "1e-9",
                                  "255",   "-200",       "4096",        "65536",      "1e6",   "1000000000",
                                  "-1e30", "2147483647", "-2147483648", "4294967296", "1e308", "9223372036854775807"};

std::string withEdgeNumber(std::string text, Random& random) {
    const std::size_t start = text.find_first_of("0123456789", random.below(text.size() + 1));
    if (start != std::string::npos) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789.", start), text.size());
        text.replace(start, end - start, random.chance(0.03) ? "nan" : random.pick(kEdgeNumbers));
    }
    return text;
}

void listValues(Json& value, std::vector<Json*>& values) {
    values.push_back(&value);
    if (value.is_structured()) {
        for (Json& part : value) {
            listValues(part, values);
        }
    }
}

void mutateJson(Json& root, Random& random) {
    std::vector<Json*> values;
    listValues(root, values);
    Json& value = *random.pick(values);
    const Json* donor = random.pick(values);
    for (int tries = 0; tries < 8 && donor->type() != value.type(); ++tries) {
        donor = random.pick(values);
    }
    const auto anyPartOf = [&](auto& whole) { return std::next(whole.begin(), random.below(whole.size())); };
    if (random.chance(0.15)) {
        value = random.pick(std::array{Json(), Json(true), Json(""), Json(-1), Json::array(), Json::object()});
    } else if (value.is_structured() && !value.empty() && random.chance(0.4)) {
        value.erase(anyPartOf(value));
    } else if (value.is_array() && !value.empty()) {
        value.push_back(Json(*anyPartOf(value)));
    } else if (value.is_object() && donor->is_object() && !donor->empty()) {
        const auto member = anyPartOf(*donor);
        value.update(Json{{member.key(), member.value()}});
    } else {
        value = Json(*donor);
    }
}

void mutateXml(const pugi::xml_document& document, Random& random) {
    const auto elements = mapped(document.select_nodes("//*"), &pugi::xpath_node::node);
    pugi::xml_node element = random.pick(elements);
    pugi::xml_node donor = random.pick(elements);
    const std::vector<pugi::xml_attribute> attributes(donor.attributes_begin(), donor.attributes_end());
    if (random.chance(0.15)) {
        element.parent().remove_child(element);
    } else if (random.chance(0.3) || attributes.empty()) {
        element.parent().append_copy(donor);
    } else if (const pugi::xml_attribute attribute = random.pick(attributes); random.chance(0.5)) {
        donor.remove_attribute(attribute);
    } else {
        element.prepend_copy(attribute);
    }
}

std::string withLineRepeated(const std::string& text, Random& random) {
    auto lines = std::ranges::to<std::vector<std::string>>(split(text, '\n'));
    lines.insert(lines.begin() + random.below(lines.size()), std::string(random.pick(lines)));
    return join(lines, "\n");
}

/// In an archive, a line with the entry's name comes first.
std::string mutatePart(const std::string& part, Random& random) {
    const std::size_t start = std::min(part.find_first_of("{[<"), part.size());
    const std::string body = part.substr(start);
    if (Json json = Json::parse(body, nullptr, false); !json.is_discarded()) {
        mutateJson(json, random);
        return part.substr(0, start) + dumpJson(json);
    }
    if (pugi::xml_document document; document.load_string(body.c_str())) {
        mutateXml(document, random);
        std::ostringstream text;
        document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
        return part.substr(0, start) + text.str();
    }
    return withLineRepeated(part, random);
}

} // namespace

std::string mutateStructure(const std::string& input, Random& random) {
    if (random.chance(0.45)) {
        return withEdgeNumber(input, random);
    }
    auto parts = std::ranges::to<std::vector<std::string>>(split(input, '\f'));
    std::string& part = parts[random.weighted(mapped(parts, [](const auto& each) { return 1.0 + each.size(); }))];
    part = mutatePart(part, random);
    return join(parts, "\f");
}

} // namespace triptych::test
