#include "widgets/common/layout.h"

namespace triptych {
namespace {

QBoxLayout* filled(QBoxLayout* layout, std::initializer_list<LayoutPart> parts, const Spacing& spacing) {
    if (spacing.margins) {
        layout->setContentsMargins(*spacing.margins);
    }
    if (spacing.between) {
        layout->setSpacing(*spacing.between);
    }
    for (const auto& [content, stretch, alignment] : parts) {
        if (const auto* widget = std::get_if<QWidget*>(&content)) {
            layout->addWidget(*widget, stretch, alignment);
        } else if (const auto* inner = std::get_if<QLayout*>(&content)) {
            layout->addLayout(*inner, stretch);
        } else if (const auto* gap = std::get_if<Gap>(&content)) {
            layout->addSpacing(gap->pixels);
        } else {
            layout->addStretch(stretch);
        }
    }
    return layout;
}

} // namespace

QBoxLayout* sideBySide(std::initializer_list<LayoutPart> parts, const Spacing& spacing) {
    return filled(new QHBoxLayout, parts, spacing);
}

QBoxLayout* stacked(std::initializer_list<LayoutPart> parts, const Spacing& spacing) {
    return filled(new QVBoxLayout, parts, spacing);
}

} // namespace triptych
