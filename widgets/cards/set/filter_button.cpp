#include "widgets/cards/set/filter_button.h"

#include "core/io/text.h"
#include "widgets/common/icons.h"
#include "widgets/common/strings.h"

#include <QMenu>

namespace triptych::cards {

FilterButton::FilterButton(QWidget* parent) : QToolButton(parent) {
    setObjectName("filter");
    setText(tr("Filter"));
    setToolTip(tr("Show only some of the cards"));
    setIcon(triptych::icon("filter"));
    setIconSize({17, 17});
    setCheckable(true);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &FilterButton::fillMenu);
}

void FilterButton::setFacets(std::vector<Facet> facets) {
    facets_ = std::move(facets);
}

void FilterButton::clear() {
    filter_.clear();
    setChecked(false);
}

QString FilterButton::summary() const {
    QStringList parts;
    for (const Facet& facet : facets_) {
        if (const auto chosen = filter_.find(facet.title); chosen != filter_.end()) {
            parts << toQt(join(std::vector(std::from_range, chosen->second), " or "));
        }
    }
    return parts.join(" · ");
}

void FilterButton::fillMenu() {
    menu()->clear();
    qDeleteAll(menu()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    for (const Facet& facet : facets_) {
        QMenu* values = menu()->addMenu(toQt(facet.title).replace('&', "&&"));
        for (const std::string& value : facet.values) {
            QAction* action = values->addAction(toQt(value).replace('&', "&&"), this,
                                                [this, title = facet.title, value] { toggle(title, value); });
            action->setCheckable(true);
            action->setChecked(filter_.contains(facet.title) && filter_[facet.title].contains(value));
        }
    }
    menu()->addSeparator();
    const auto showAll = [this] {
        clear();
        Q_EMIT changed();
    };
    menu()->addAction(tr("Show All"), this, showAll)->setEnabled(!filter_.empty());
}

void FilterButton::toggle(const std::string& facet, const std::string& value) {
    std::set<std::string>& chosen = filter_[facet];
    if (chosen.erase(value) == 0) {
        chosen.insert(value);
    } else if (chosen.empty()) {
        filter_.erase(facet);
    }
    setChecked(!filter_.empty());
    Q_EMIT changed();
}

} // namespace triptych::cards
