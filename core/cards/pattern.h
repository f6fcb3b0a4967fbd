#pragma once

#include <memory>
#include <string>
#include <string_view>

class QRegularExpression;

namespace triptych::cards {

/// A Perl-style regular expression, in which "^" and "$" match at each line.
class Pattern {
public:
    explicit Pattern(std::string_view expression);

    bool isIn(std::string_view text) const;
    /// Empty if there is none.
    std::string firstMatchIn(std::string_view text) const;

private:
    std::shared_ptr<const QRegularExpression> expression_;
};

} // namespace triptych::cards
