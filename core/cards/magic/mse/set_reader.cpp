#include "core/cards/keywords.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/mse/card_block.h"
#include "core/cards/magic/mse/frame.h"
#include "core/cards/magic/mse/markup.h"
#include "core/cards/magic/mse/mse_format.h"
#include "core/cards/magic/mse/package.h"
#include "core/cards/magic/mse/preserved.h"
#include "core/io/limits.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace mse {
namespace {

/// A reminder may hold scripts between braces. The usual ones become what they give, and a parameter stays one.
std::string withoutScripts(std::string reminder) {
    for (std::size_t open = reminder.find('{'); open != std::string::npos; open = reminder.find('{', open + 1)) {
        const std::string script = reminder.substr(open, reminder.find('}', open) - open + 1);
        const auto quoted = split(script, '"');
        if (const std::size_t parameter = script.find("param"); parameter != std::string::npos) {
            reminder.replace(open, script.size(), "{" + script.substr(parameter, 6) + "}");
        } else if (script.starts_with("{this_or_that")) {
            reminder.replace(open, script.size(), script.contains("upper:true") ? "This" : "this");
            reminder.insert(open + 4, quoted.size() > 2 ? " " + std::string(quoted[1]) : "");
        } else if (script.contains(' ') && script.ends_with('}')) {
            reminder.replace(open, script.size(), quoted.size() > 2 ? trim(quoted[1]) : "");
        }
    }
    return reminder;
}

struct StoredCard {
    Block block;
    Place place;
    std::string ownFile;
    std::string preamble;

    /// The uid of the card that is its back.
    std::string linkedBack() const {
        const auto link = std::ranges::find_if(block.entries, [](const Entry& entry) {
            return entry.key.starts_with("linked_relation") && toLower(entry.value) == "back face";
        });
        return link == block.entries.end() ? "" : block[replaceAll(link->key, "relation", "card")];
    }
};

class SetReader {
public:
    SetReader(const std::filesystem::path& path, Import& into)
        : path_(path), folder_(path.filename() == kSetFile ? path.parent_path() : path), files_(readPackage(path)),
          into_(into) {}

    void read() {
        if (!files_.contains(kSetFile)) {
            throw Error({path_}, "this is not a Magic Set Editor set: the archive has no file named \"set\"");
        }
        CardSet& set = into_.set;
        if (files_[kSetFile].contains("\r\n")) {
            set.preserved[kCrlf] = "";
        }
        gather(kSetFile, isFolderPackage(path_) ? folder_ / kSetFile : path_, 0);
        const Block about = header_.child("set_info");
        set.title = plainText(about["title"]);
        set.code = plainText(about["set_code"]);
        readCards();
        set.preserved[kHeader] = header_.format();
        for (auto& [name, content] : files_) {
            if (!art_.contains(name)) {
                set.preserved[kOtherFile + name] = std::move(content);
            }
        }
    }

private:
    /// An included file is read as if it stood in place of the line that names it.
    void gather(const std::string& name, const std::filesystem::path& file, int depth) {
        const Block block = Block::parse(decodeText(files_.extract(name).mapped(), file));
        if (depth == 0 && (block.entries.empty() || block.entries.front().key != "mse_version")) {
            throw Error({file, 1}, "this is not a Magic Set Editor set: it does not start with \"mse version\"");
        }
        block.requireWellFormed(file);
        std::string preamble;
        for (const Entry& entry : block.entries) {
            if (entry.key == "game" && !entry.value.starts_with("magic")) {
                throw Error({file, entry.line},
                            fmt::format("this set is for the game \"{}\", and only Magic's are read", entry.value));
            }
            if (entry.key == "card") {
                cards_.push_back(
                    {Block::parse(entry.value, entry.line + 1), {file, entry.line}, depth > 0 ? name : "", preamble});
                cards_.back().block.requireWellFormed(file);
            } else if (entry.key == "mse_version" && depth > 0) {
                preamble = entry.source;
            } else if (entry.key == "include_file" && files_.contains(entry.value) && depth < limits::kNesting) {
                gather(entry.value, folder_ / entry.value, depth + 1);
            } else {
                keep(entry, file);
            }
        }
    }

    void keep(const Entry& entry, const std::filesystem::path& file) {
        header_.entries.push_back(entry);
        if (entry.key == "keyword") {
            into_.set.keywords.push_back(keywordIn(Block::parse(entry.value)));
        } else if (entry.key == "include_file") {
            into_.warnings.push_back(describe(
                {file, entry.line}, fmt::format("the file \"{}\" is missing, and so is what it holds", entry.value)));
        }
    }

    void readCards() {
        std::map<std::string, const StoredCard*> byUid;
        for (const StoredCard& stored : cards_) {
            byUid.emplace(stored.block["uid"], &stored);
        }
        byUid.erase("");
        std::map<const StoredCard*, const StoredCard*> backs;
        std::set<const StoredCard*> joined;
        for (const StoredCard& stored : cards_) {
            const auto back = byUid.find(stored.linkedBack());
            if (back != byUid.end() && back->second->linkedBack().empty() && hasOneFace(stored) &&
                hasOneFace(*back->second) && joined.insert(back->second).second) {
                backs[&stored] = back->second;
            }
        }
        requireRoomForCards(cards_.size() - joined.size(), path_);
        for (const StoredCard& stored : cards_) {
            if (!joined.contains(&stored)) {
                add(stored, kFrontBlock);
            }
            if (backs.contains(&stored)) {
                add(*backs[&stored], kBackBlock);
                joinLastTwo();
            }
        }
    }

    bool hasOneFace(const StoredCard& stored) const {
        Import scratch{.set = {.schema = into_.set.schema}};
        readCard(stored.block, header_, {}, scratch);
        return scratch.set.cards.front().faces.size() == 1;
    }

    void add(const StoredCard& stored, const std::string& name) {
        readCard(stored.block, header_, stored.place, into_);
        Card& card = into_.set.cards.back();
        card.preserved[name] = stored.block.format();
        if (!stored.ownFile.empty()) {
            card.preserved[name + kOwnFile] = stored.ownFile;
            card.preserved[name + kPreamble] = stored.preamble;
        }
        for (std::size_t face = 0; face < card.faces.size(); ++face) {
            if (!card.faces[face].emphases.empty()) {
                card.preserved[name + kHadEmphasis] = "";
            }
            const auto image = files_.find(stored.block["image" + suffixOfFace(face)]);
            if (image != files_.end() && !image->second.empty()) {
                card.faces[face].art = image->second;
                card.preserved[name + kHadArt + suffixOfFace(face)] = "";
                art_.insert(image->first);
            }
        }
    }

    void joinLastTwo() {
        Card back = std::move(into_.set.cards.back());
        into_.set.cards.pop_back();
        Card& card = into_.set.cards.back();
        card.preserved.merge(back.preserved);
        const bool isCast = !card.faces.emplace_back(back.front())[key::kManaCost].empty();
        card.faces.back().fields.emplace(key::kManaCost, "");
        card.front().fields[key::kLayout] = isCast ? "modal_dfc" : "";
        settleLayout(card);
    }

    std::filesystem::path path_;
    std::filesystem::path folder_;
    Archive files_;
    Import& into_;
    Block header_;
    std::vector<StoredCard> cards_;
    std::set<std::string> art_;
};

} // namespace

Keyword keywordIn(const Block& block) {
    constexpr std::string_view kEnd = "</atom-param>";
    Keyword keyword{plainText(block["keyword"]), plainText(withoutScripts(block["reminder"]))};
    std::string match = block["match"];
    int count = 0;
    for (std::size_t at = match.find("<atom-param>"); match.find(kEnd, at) != std::string::npos;
         at = match.find("<atom-param>")) {
        match.replace(at, match.find(kEnd, at) + kEnd.size() - at, fmt::format("{{param{}}}", ++count));
    }
    keyword.match = toLower(plainText(match)) == toLower(matchOf(keyword)) ? "" : plainText(match);
    return keyword;
}

} // namespace mse

void importMse(const std::filesystem::path& file, Import& into) {
    mse::SetReader(file, into).read();
}

} // namespace triptych::cards
