#include "core/cards/keywords.h"

#include "core/io/text.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr int kMostParameters = 9;

std::string placeholder(int number) {
    return fmt::format("{{param{}}}", number);
}

/// The pieces of text around its placeholders, and the numbers of those.
std::pair<QStringList, std::vector<int>> piecesOf(const std::string& text) {
    static const QRegularExpression slot(R"(\{param([1-9])\})");
    const QString whole = QString::fromStdString(text);
    std::vector<int> numbers;
    for (const auto& match : slot.globalMatch(whole)) {
        numbers.push_back(match.captured(1).toInt());
    }
    return {whole.split(slot), numbers};
}

/// Finds a keyword's uses. A parameter is a cost, a number, or all that follows a tight dash. Other words are one only
/// where the keyword is an ability by itself: "its surge cost" does not make "cost" the cost.
class Matcher {
public:
    Matcher(const Keyword& keyword, bool takesWords) : reminder_(withNumberedParameters(keyword.reminder)) {
        static const QString amount = R"((?:\{[^{}\s]+\})+(?:, (?-i:\p{Lu})[^.(]*(?=\.))?|[+−-]?\d+/[+−-]?\d+)"
                                      R"(|(?-i:[0-9XWUBRGC]+)\b|\*|(?<=\S—|\S–|\S--)[^\s(][^.(]*[^.( ])";
        const auto [pieces, numbers] = piecesOf(matchOf(keyword));
        numbers_ = numbers;
        QString expression = takesWords ? R"((?:^|, |\b(?:has|have|gains?|and) )\K)" : R"((?<![\p{L}\d]))";
        for (qsizetype index = 0; index < pieces.size(); ++index) {
            const QString& piece = pieces[index];
            expression += QRegularExpression::escape(piece.trimmed());
            if (index + 1 < pieces.size()) {
                const bool isJoined = !piece.isEmpty() && piece.back().isLetter();
                const QString words = index == 0 && piece.isEmpty() ? R"(\p{L}+)" : R"([^.,;(]*[^.,;( ])";
                expression += isJoined || piece.isEmpty() ? "(" : "(?: ?(?:—|–|--) ?| - |,? |(?=\\{)|(?<=—))(";
                expression += amount + (takesWords ? "|" + words : "") + ")";
                expression += pieces[index + 1].startsWith(' ') && !pieces[index + 1].trimmed().isEmpty() ? " " : "";
            }
        }
        expression_ = QRegularExpression(expression + R"((?![\p{L}\d]))", QRegularExpression::CaseInsensitiveOption);
    }

    void addUses(std::string_view line, std::size_t index, std::vector<KeywordUse>& uses) const {
        const QString text = QString::fromUtf8(line);
        for (const auto& match : expression_.globalMatch(text)) {
            const QString before = text.left(match.capturedStart());
            if (before.count('(') > before.count(')')) {
                continue;
            }
            KeywordUse use{.words = match.captured().toStdString(),
                           .reminder = reminder_,
                           .line = index,
                           .column = before.toStdString().size()};
            for (std::size_t slot = 0; slot < numbers_.size(); ++slot) {
                use.parameters.push_back(match.captured(static_cast<int>(slot) + 1).toStdString());
                use.reminder = replaceAll(use.reminder, placeholder(numbers_[slot]), use.parameters.back());
            }
            readWritten(text.mid(match.capturedEnd()), use);
            uses.push_back(std::move(use));
        }
    }

private:
    void readWritten(const QString& rest, KeywordUse& use) const {
        static const QRegularExpression aside(R"(\((?:[^()]|\([^()]*\)){5,}\))");
        const QStringList fixed = piecesOf(reminder_).first;
        for (const auto& match : aside.globalMatch(rest)) {
            const QString written = match.captured();
            const bool isSame = std::ranges::all_of(fixed, [&](const QString& part) { return written.contains(part); });
            if (isSame || use.writtenReminder.empty()) {
                use.writtenReminder = written.toStdString();
                use.isReworded = !isSame || written.size() > std::ssize(use.reminder) + 24;
            }
        }
    }

    std::string reminder_;
    std::vector<int> numbers_;
    QRegularExpression expression_;
};

std::vector<KeywordUse> usesOf(const Keyword& keyword, std::span<const std::string_view> lines) {
    std::vector<KeywordUse> found;
    for (const bool takesWords : {false, true}) {
        const Matcher matcher(keyword, takesWords);
        for (std::size_t index = 0; index < lines.size(); ++index) {
            matcher.addUses(lines[index], index, found);
        }
        if (!found.empty()) {
            break;
        }
    }
    std::vector<KeywordUse> uses;
    for (KeywordUse& use : found) {
        if (!std::ranges::contains(uses, use.reminder, &KeywordUse::reminder)) {
            use.keyword = keyword.name;
            use.id = uses.empty() ? keyword.name : fmt::format("{}#{}", keyword.name, uses.size() + 1);
            uses.push_back(std::move(use));
        }
    }
    return uses;
}

} // namespace

std::vector<KeywordUse> keywordUsesIn(std::string_view text, std::span<const Keyword> keywords) {
    const auto lines = splitLines(text);
    const QString whole = QString::fromUtf8(text);
    std::vector<KeywordUse> uses;
    for (const Keyword& keyword : keywords) {
        const QString words = std::ranges::max(piecesOf(matchOf(keyword)).first, {}, [](const QString& piece) {
                                  return piece.size();
                              }).trimmed();
        if (!words.isEmpty() && !trim(keyword.reminder).empty() && whole.contains(words, Qt::CaseInsensitive)) {
            uses.append_range(usesOf(keyword, lines));
        }
    }
    std::ranges::stable_sort(uses, {}, [](const KeywordUse& use) { return std::pair(use.line, use.column); });
    return uses;
}

std::string withNumberedParameters(std::string reminder) {
    const std::string cost = placeholder(reminder.contains("{number}") ? 2 : 1);
    return replaceAll(replaceAll(std::move(reminder), "{number}", placeholder(1)), "{cost}", cost);
}

std::string matchOf(const Keyword& keyword) {
    std::string match = withNumberedParameters(std::string(trim(keyword.match.empty() ? keyword.name : keyword.match)));
    const std::string reminder = withNumberedParameters(keyword.reminder);
    int count = kMostParameters;
    while (count > 0 && !reminder.contains(placeholder(count))) {
        --count;
    }
    for (int number = 1; number <= count; ++number) {
        match += match.contains(placeholder(number)) ? "" : " " + placeholder(number);
    }
    return match;
}

} // namespace triptych::cards
