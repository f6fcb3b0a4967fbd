#include "widgets/levels/dialogs/scope_box.h"

#include "core/levels/formats/settings/sheet.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QLabel>

namespace triptych::levels {

ScopeBox::ScopeBox(QWidget* parent) : QWidget(parent), choice_(new QComboBox), file_(mutedLabel()) {
    choice_->setObjectName("scope");
    choice_->setAccessibleName(tr("Where this holds"));
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice_->setMinimumContentsLength(20);
    file_->setObjectName("scopeFile");
    file_->setWordWrap(false);
    file_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(stacked({choice_, file_}, {QMargins(), 3}));
    connect(choice_, &QComboBox::currentIndexChanged, this, &ScopeBox::showFile);
}

void ScopeBox::offer(const std::filesystem::path& level, const std::filesystem::path& project, bool choosesProject) {
    level_ = level;
    project_ = project;
    choice_->clear();
    choice_->addItem(level.extension() == ".ldtk" ? tr("For this LDtk project only") : tr("For this level only"));
    if (!level.empty()) {
        choice_->addItem(tr("For all levels in “%1”").arg(toQt(project.filename().string())));
        choice_->setCurrentIndex(choosesProject ? 1 : 0);
    }
    choice_->setEnabled(!level.empty());
}

std::filesystem::path ScopeBox::project() const {
    return choice_->currentIndex() == 1 ? project_ : "";
}

void ScopeBox::showFile() {
    const std::filesystem::path file = project().empty() ? Sheet::fileOf(level_) : Sheet::fileIn(project_);
    const QString shown = toQt((file.parent_path().filename() / file.filename()).string());
    file_->setText(level_.empty() ? tr("Kept beside the level once it is saved") : tr("Kept in %1").arg(shown));
    setToolTip(level_.empty() ? QString() : plainToolTip(toQt(file.string())));
}

} // namespace triptych::levels
