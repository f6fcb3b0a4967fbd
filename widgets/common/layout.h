#pragma once

#include <QBoxLayout>

#include <optional>
#include <variant>

namespace triptych {

/// Room that takes whatever is left over.
struct Stretch {};

/// Room of a fixed size.
struct Gap {
    int pixels = 0;
};

/// One part of a row or a column. Spare room is shared out by `stretch`.
struct LayoutPart {
    template <typename Content>
    LayoutPart(Content content, int stretch = 0, Qt::Alignment alignment = {})
        : content(content), stretch(stretch), alignment(alignment) {}

    std::variant<QWidget*, QLayout*, Stretch, Gap> content;
    int stretch;
    Qt::Alignment alignment;
};

/// What is not given is the style's.
struct Spacing {
    std::optional<QMargins> margins;
    std::optional<int> between;
};

QBoxLayout* sideBySide(std::initializer_list<LayoutPart> parts, const Spacing& spacing = {});
QBoxLayout* stacked(std::initializer_list<LayoutPart> parts, const Spacing& spacing = {});

} // namespace triptych
