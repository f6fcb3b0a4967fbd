#include "core/cards/browsing/replacement.h"

#include "core/cards/field_input.h"

#include <QRegularExpression>

namespace triptych::cards {

Replacement::Replacement(const std::string& sought, std::string substitute, Options options)
    : substitute_(std::move(substitute)), keepsCapital_(!options.matchesCase) {
    const QString typed = QString::fromStdString(sought);
    const QString literal = typed.isEmpty() ? "(?!)" : QRegularExpression::escape(typed);
    QRegularExpression::PatternOptions flags = QRegularExpression::UseUnicodePropertiesOption;
    flags.setFlag(QRegularExpression::CaseInsensitiveOption, !options.matchesCase);
    sought_ = std::make_shared<QRegularExpression>(options.wholeWords ? R"((?<!\w))" + literal + R"((?!\w))" : literal,
                                                   flags);
}

std::string Replacement::in(const std::string& text) const {
    const QString whole = QString::fromStdString(text);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : sought_->globalMatch(whole)) {
        QString substitute = QString::fromStdString(substitute_);
        if (keepsCapital_ && match.capturedView().front().isUpper()) {
            substitute = substitute.left(1).toUpper() + substitute.mid(1);
        }
        result += whole.sliced(done, match.capturedStart() - done) + substitute;
        done = match.capturedEnd();
    }
    return done == 0 ? text : (result + whole.sliced(done)).toStdString();
}

std::vector<Replacement::Change> Replacement::apply(const Schema& schema, Card& card,
                                                    std::span<const Entry> entries) const {
    std::vector<Change> changes;
    for (Face& face : card.faces) {
        for (const Entry& entry : entries) {
            const std::string before = typedValue(schema, face, entry);
            const std::string after = before == kNoneMark ? before : in(before);
            if (after != before && !isDerived(schema, face, entry)) {
                typeInto(schema, face, entry, after);
                for (Emphasis& emphasis :
                     std::span(face.emphases).first(entry.key == key::kText ? face.emphases.size() : 0)) {
                    emphasis.words = in(emphasis.words);
                }
                changes.push_back({entry.label, before, after});
            }
        }
    }
    return changes;
}

bool holdsWords(const Schema& schema, const Entry& entry) {
    const Field* field = schema.find(entry.key);
    return entry.kind != FieldKind::ManaCost && entry.kind != FieldKind::Number && entry.key != key::kRarity &&
           entry.key != key::kRole && (field == nullptr || field->followsFrom.empty());
}

} // namespace triptych::cards
