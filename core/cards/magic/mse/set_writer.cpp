#include "core/cards/keywords.h"
#include "core/cards/magic/mse/card_block.h"
#include "core/cards/magic/mse/frame.h"
#include "core/cards/magic/mse/markup.h"
#include "core/cards/magic/mse/mse_format.h"
#include "core/cards/magic/mse/package.h"
#include "core/cards/magic/mse/preserved.h"
#include "core/cards/magic/mse/styles.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace mse {
namespace {

std::string valueIn(const std::map<std::string, std::string>& preserved, const std::string& name) {
    const auto found = preserved.find(name);
    return found == preserved.end() ? "" : found->second;
}

std::vector<Entry> looseKeysOf(const Card& card, const std::string& start) {
    std::vector<Entry> entries;
    for (const auto& [name, value] : card.preserved) {
        if (const bool isNested = value.ends_with('\n'); name.starts_with(kLooseKey + start)) {
            entries.push_back(
                {name.substr(kLooseKey.size()), value.substr(0, value.size() - (isNested ? 1 : 0)), isNested});
        }
    }
    return entries;
}

class SetWriter {
public:
    SetWriter(const CardSet& set, bool isFolder)
        : set_(set), header_(Block::parse(valueIn(set.preserved, kHeader))), isFolder_(isFolder) {
        if (header_.entries.empty() || header_.entries.front().key != "mse_version") {
            header_ = Block::parse("mse_version: 2.0.2\ngame: magic\nstylesheet: m15\n");
        }
        for (const auto& [name, content] : set.preserved) {
            if (name.starts_with(kOtherFile)) {
                files_[name.substr(kOtherFile.size())] = content;
            }
        }
        files_[kSetFile] = "";
    }

    Archive write() && {
        for (const Card& card : set_.cards) {
            addCard(card);
        }
        Block about = header_.child("set_info");
        for (const auto& [key, value] : {std::pair("title", set_.title), std::pair("set_code", set_.code)}) {
            about.set(key, plainText(about[key]) == value ? about[key] : escaped(value));
        }
        header_.setChild("set_info", about);

        body_.append_range(takeKeywords());
        const std::array kAfterKeywords{"pack_type", "version_control", "apprentice_code"};
        header_.entries.insert_range(std::ranges::find_first_of(header_.entries, kAfterKeywords, {}, &Entry::key),
                                     body_);
        files_[kSetFile] = encoded(header_.format());
        return std::move(files_);
    }

private:
    std::string encoded(const std::string& text) const {
        return "\ufeff" + (set_.preserved.contains(kCrlf) ? replaceAll(text, "\n", "\r\n") : text);
    }

    void addCard(const Card& card) {
        if (card.faces.size() == 2 && card.preserved.contains(kBackBlock)) {
            addBlock({{card.faces[0]}, card.preserved}, kFrontBlock);
            addBlock({{card.faces[1]}, card.preserved}, kBackBlock);
        } else {
            addBlock(card, kFrontBlock);
        }
    }

    void addBlock(const Card& card, const std::string& name) {
        Block block = Block::parse(valueIn(card.preserved, name));
        block.entries.append_range(looseKeysOf(card, "stylesheet"));
        updateCard(block, header_, card, set_.schema);
        writeStyles(block, set_.keywords, card, card.preserved.contains(name + kHadEmphasis));
        for (const Entry& entry : looseKeysOf(card, "")) {
            block.erase(entry.key);
            block.entries.push_back(entry);
            putFrameFirst(block);
        }
        for (std::size_t face = 0; face < std::min(card.faces.size(), kMostFaces); ++face) {
            const std::string key = "image" + suffixOfFace(face);
            if (const std::string& art = card.faces[face].art; !art.empty()) {
                block.set(key, addFile(block[key].empty() ? "image" : block[key], art));
            } else if (card.preserved.contains(name + kHadArt + suffixOfFace(face))) {
                block.set(key, "");
            }
        }
        Entry entry = nested("card", block);
        if (isFolder_ && (card.preserved.contains(name + kOwnFile) || hasCardFiles())) {
            const std::string text = valueIn(card.preserved, name + kPreamble) + Block{{entry}}.format();
            const std::string own = valueIn(card.preserved, name + kOwnFile);
            entry = {"include_file", addFile(own.empty() ? fileNameFor(card) : own, encoded(text), false)};
        }
        body_.push_back(std::move(entry));
    }

    bool hasCardFiles() const { return body_.empty() ? !set_.preserved.contains(kHeader) : body_.back().key != "card"; }

    static std::string fileNameFor(const Card& card) {
        std::string name = toLower(card.front()[key::kName]);
        std::erase_if(name, [](char letter) { return (letter < 'a' || letter > 'z') && letter != ' '; });
        return "card " + (trim(name).empty() ? "no-name" : std::string(trim(name.substr(0, 60))));
    }

    /// Under the wanted name, or that with a number if it is taken.
    std::string addFile(const std::string& wanted, const std::string& content, bool mayShare = true) {
        std::string name = wanted;
        for (int& number = numbers_[wanted]; files_.contains(name) && !(mayShare && files_[name] == content);) {
            name = fmt::format("{}.{}", wanted, ++number);
        }
        files_[name] = content;
        return name;
    }

    /// Magic Set Editor needs the type of each parameter, which the keyword's first use shows.
    std::string matchFor(const Keyword& keyword) const {
        std::vector<std::string> given;
        for (const Card& card : set_.cards) {
            for (const Face& face : card.faces) {
                const auto uses =
                    given.empty() ? keywordUsesIn(face[key::kText], {&keyword, 1}) : std::vector<KeywordUse>();
                given = uses.empty() ? given : uses.front().parameters;
            }
        }
        std::string match = escaped(matchOf(keyword));
        for (std::size_t index = 0; match.contains("{param") && index < 9; ++index) {
            const std::string value =
                index < given.size() ? given[index] : (keyword.reminder.contains("{cost}") ? "{1}" : "1");
            const char* type = parseInteger(value) || value == "X"
                                   ? "number"
                                   : (value.starts_with('{') || value.starts_with("Pay") ? "cost" : "name");
            match = replaceAll(match, fmt::format("{{param{}}}", index + 1),
                               fmt::format("<atom-param>{}</atom-param>", type));
        }
        return match;
    }

    /// Keeps what Magic Set Editor knows of a keyword besides its name and reminder.
    std::vector<Entry> takeKeywords() {
        std::vector<Entry> entries;
        for (const Keyword& keyword : set_.keywords) {
            const auto known = std::ranges::find_if(header_.entries, [&](const Entry& entry) {
                return entry.key == "keyword" && keywordIn(Block::parse(entry.value)).name == keyword.name;
            });
            Block block{{{"keyword", escaped(keyword.name)}, {"match", matchFor(keyword)}, {"mode", "custom"}}};
            if (known != header_.entries.end()) {
                block = Block::parse(known->value);
                header_.entries.erase(known);
            }
            const Keyword stored = keywordIn(block);
            if (stored.reminder != keyword.reminder) {
                block.set("reminder", tagged(withNumberedParameters(keyword.reminder)));
            }
            if (toLower(matchOf(stored)) != toLower(matchOf(keyword))) {
                block.set("match", matchFor(keyword));
            }
            entries.push_back(nested("keyword", block));
        }
        header_.erase("keyword");
        return entries;
    }

    const CardSet& set_;
    Block header_;
    bool isFolder_;
    Archive files_;
    std::map<std::string, int> numbers_;
    std::vector<Entry> body_;
};

} // namespace
} // namespace mse

void exportMse(const CardSet& set, const std::filesystem::path& file) {
    mse::writePackage(file, mse::SetWriter(set, mse::isWrittenAsFolder(file)).write());
}

} // namespace triptych::cards
