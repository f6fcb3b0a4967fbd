#include "core/cards/pattern.h"

#include <QRegularExpression>

#include <stdexcept>

namespace triptych::cards {

Pattern::Pattern(std::string_view expression)
    : expression_(
          std::make_shared<QRegularExpression>(QString::fromUtf8(expression), QRegularExpression::MultilineOption)) {
    if (!expression_->isValid()) {
        throw std::invalid_argument(expression_->errorString().toStdString() + " in " + std::string(expression));
    }
}

bool Pattern::isIn(std::string_view text) const {
    return expression_->match(QString::fromUtf8(text)).hasMatch();
}

std::string Pattern::firstMatchIn(std::string_view text) const {
    return expression_->match(QString::fromUtf8(text)).captured().toStdString();
}

} // namespace triptych::cards
