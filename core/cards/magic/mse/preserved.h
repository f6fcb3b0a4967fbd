#pragma once

#include "core/cards/card_set.h"
#include "core/cards/magic/mse/block.h"

/// What the reader leaves for the writer, by its name in `preserved`.
namespace triptych::cards::mse {

/// Of a set: its file without the cards, a mark if its lines end in CRLF, and each file that is no card and no art.
inline const std::string kHeader = "mse/set";
inline const std::string kCrlf = "mse/crlf";
inline const std::string kOtherFile = "mse/file/";

/// Of a card: its block, and that of a back face which is a linked card of its own.
inline const std::string kFrontBlock = "mse/card";
inline const std::string kBackBlock = "mse/back";
/// These follow a block's name: the file that it has to itself, what precedes it there, and a mark if it had art.
inline const std::string kOwnFile = "/file";
inline const std::string kPreamble = "/preamble";
inline const std::string kHadArt = "/art";
/// A mark that its emphasis was read, so that having none means that the designer took it off.
inline const std::string kHadEmphasis = "/emphasis";

/// Starts the names of single keys, which is how earlier .cardset files have them.
inline const std::string kLooseKey = "mse:";

Keyword keywordIn(const Block& block);

} // namespace triptych::cards::mse
