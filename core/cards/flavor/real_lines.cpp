#include "core/cards/flavor/real_lines.h"

#include "core/common/random.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr std::size_t kFilterWords = 58'000;
constexpr int kProbes = 6;
constexpr std::size_t kCopiedRun = 6;
constexpr std::size_t kShortestSentence = 4;
/// Any longer sentence shares a run with one that differs from it by a word.
constexpr std::size_t kLongestSentence = 2 * kCopiedRun;

/// Leaves out what no model writes, since it has a word that is too rare.
void addHash(std::string_view kind, std::span<const std::string> words, std::vector<std::uint64_t>& hashes) {
    if (std::ranges::none_of(words, [](const std::string& word) { return word.starts_with("<rare"); })) {
        hashes.push_back(stableHash(std::string(kind) + join(words, " ")));
    }
}

void addRuns(const Words& words, std::size_t length, std::vector<std::uint64_t>& hashes) {
    for (std::size_t start = 0; start + length <= words.size(); ++start) {
        addHash("run ", std::span(words).subspan(start, length), hashes);
    }
}

void addSentence(const Words& sentence, std::vector<std::uint64_t>& hashes) {
    if (sentence.size() < kShortestSentence || sentence.size() > kLongestSentence) {
        return;
    }
    addHash("whole ", sentence, hashes);
    for (std::ptrdiff_t gap = 0; gap < std::ssize(sentence); ++gap) {
        Words rest = sentence;
        rest.erase(rest.begin() + gap);
        addHash("whole ", rest, hashes);
    }
}

std::vector<std::uint64_t> triplesOf(Words line) {
    line.insert(line.begin(), "");
    std::vector<std::uint64_t> hashes;
    addRuns(line, 3, hashes);
    return hashes;
}

} // namespace

std::vector<std::uint64_t> copyMarksOf(const Words& line) {
    std::vector<std::uint64_t> hashes;
    Words all;
    Words sentence;
    for (const std::string& word : line) {
        if (endsSentence(word)) {
            addSentence(std::exchange(sentence, {}), hashes);
        } else if (isPlainWord(word) || word.starts_with('<')) {
            all.push_back(word);
            sentence.push_back(word);
        }
    }
    addSentence(sentence, hashes);
    addRuns(all, kCopiedRun, hashes);
    addHash("whole ", all, hashes);
    return hashes;
}

RealLines::RealLines() : bits_(kFilterWords) {}

RealLines::RealLines(std::vector<std::uint64_t> bits) : bits_(std::move(bits)) {
    if (bits_.empty()) {
        throw Error("its record of real lines is empty");
    }
}

void RealLines::insert(std::uint64_t hash) {
    Random probes(hash);
    for (int probe = 0; probe < kProbes; ++probe) {
        const std::size_t bit = probes.below(bits_.size() * 64);
        bits_[bit / 64] |= std::uint64_t{1} << (bit % 64);
    }
}

bool RealLines::contains(std::uint64_t hash) const {
    Random probes(hash);
    for (int probe = 0; probe < kProbes; ++probe) {
        if (const std::size_t bit = probes.below(bits_.size() * 64); ((bits_[bit / 64] >> (bit % 64)) & 1) == 0) {
            return false;
        }
    }
    return true;
}

void RealLines::forbid(const Words& line) {
    for (const std::uint64_t hash : copyMarksOf(line)) {
        insert(hash);
    }
}

bool RealLines::isNearCopy(const Words& line) const {
    return std::ranges::any_of(copyMarksOf(line), [this](std::uint64_t hash) { return contains(hash); });
}

void RealLines::attest(const Words& line) {
    for (const std::uint64_t hash : triplesOf(line)) {
        insert(hash);
    }
}

double RealLines::attestedShare(const Words& line) const {
    const auto triples = triplesOf(line);
    const auto known = std::ranges::count_if(triples, [this](std::uint64_t hash) { return contains(hash); });
    return triples.empty() ? 0 : static_cast<double>(known) / static_cast<double>(triples.size());
}

} // namespace triptych::cards
