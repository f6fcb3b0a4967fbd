#include "widgets/web/page_export.h"

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/formats/settings/settings.h"
#include "core/levels/project/listing.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/pane.h"
#include "widgets/common/progress.h"
#include "widgets/common/strings.h"
#include "widgets/web/page_dialog.h"

#include <QComboBox>
#include <QSpinBox>

namespace triptych::web {
namespace {

using levels::Listing;
using levels::Map;

void writePage(Pane& pane, const std::string& title, const std::function<Page(const Job&)>& make) {
    const std::filesystem::path suggestion =
        pane.document().path().parent_path() / (replaceAll(title, "/", "") + ".html");
    const QString doing = PageDialog::tr("Export as a Web Page");
    const auto file = askSavePath(&pane, doing, toQt(suggestion.string()), PageDialog::tr("Web page (*.html)"));
    if (!file) {
        return;
    }
    attempt(&pane, PageDialog::tr("The page could not be exported."), [&] {
        Page page;
        if (!runWithProgress(&pane, doing, [&](const Job& job) { page = make(job); })) {
            return;
        }
        writeFileAtomically(*file, page.html);
        const QString done = PageDialog::tr("Wrote %1, %2 kB. Open it in a browser, or send it to a friend.")
                                 .arg(toQt(file->filename().string()), QString::number(page.html.size() / 1000));
        Q_EMIT pane.message(done);
        if (constexpr std::size_t kShown = 8; !page.notes.empty()) {
            if (const std::size_t count = page.notes.size(); count > kShown) {
                page.notes.resize(kShown);
                page.notes.push_back(PageDialog::tr("And %1 more.").arg(count - kShown).toStdString());
            }
            showProblem(&pane, PageDialog::tr("The page is written, but look at this before you pass it on."),
                        toQt(join(page.notes, "\n\n")));
        }
    });
}

bool isOf(const Map& map, const levels::ListedLevel& listed) {
    std::error_code missing;
    return map.source->part == listed.part && equivalent(map.source->path, listed.file, missing);
}

/// The several levels that this one belongs with: those of its project, its file or its folder. None if it is alone.
Listing companyOf(const Map& front, const std::filesystem::path& project) {
    const std::filesystem::path& file = front.source->path;
    for (const std::filesystem::path& path :
         {project, file, file.empty() ? file : levels::proposeProjectFolder(file)}) {
        try {
            Listing listing = path.empty() ? Listing() : levels::listLevels(path);
            if (listing.levels.size() > 1 &&
                std::ranges::any_of(listing.levels, [&](const auto& listed) { return isOf(front, listed); })) {
                return listing;
            }
        } catch (const Error&) {
            continue; // The level itself is open, and can still be exported.
        }
    }
    return {};
}

Page pageOfAll(const Listing& listing, const std::vector<Map>& open, const PageOptions& options, const Job& job) {
    std::vector<NamedMap> maps;
    std::vector<std::string> unread;
    for (const levels::ListedLevel& listed : listing.levels) {
        job.throwIfCancelled();
        const auto edited = std::ranges::find_if(open, [&](const Map& map) { return isOf(map, listed); });
        try {
            maps.push_back({listed.title,
                            edited != open.end() ? *edited : levels::openMap(listed.file, {.part = listed.part}).map});
        } catch (const Error& error) {
            unread.push_back(listed.title + " is left out. " + error.what());
        }
    }
    Page page = levelPage(maps, options, job);
    page.notes.append_range(unread);
    return page;
}

} // namespace

void exportGamePage(Pane& pane, const games::Game& game, const std::optional<games::GameLevel>& inView,
                    std::uint64_t seed) {
    auto* count = new QSpinBox;
    count->setRange(1, kMostLevelCount);
    count->setValue(kUsualLevelCount);
    count->setToolTip(
        PageDialog::tr("The one in view, and more that are sampled from the game. The solver has won each."));
    if (PageDialog dialog(captionOf(game), count, &pane); dialog.exec() == QDialog::Accepted) {
        writePage(pane, dialog.options().caption.title,
                  [game, options = dialog.options(), choice = LevelChoice{count->value(), seed, inView}](
                      const Job& job) { return gamePage(game, options, choice, job); });
    }
}

void exportLevelPage(Pane& pane, const QString& name, const Map& front, const std::vector<Map>& open,
                     const std::filesystem::path& project) {
    const std::array alone{NamedMap{name.toStdString(), front}};
    const Listing listing =
        readWithProgress(&pane, PageDialog::tr("Looking for the game's other levels"), [front, project](const Job&) {
            return companyOf(front, project);
        }).value_or(Listing());
    QComboBox* scope = listing.levels.empty() ? nullptr : new QComboBox;
    PageDialog dialog({alone.front().name}, scope, &pane);
    if (scope != nullptr) {
        scope->addItems(
            {PageDialog::tr("Only %1").arg(name),
             PageDialog::tr("All %1 of %2").arg(QString::number(listing.levels.size()), toQt(listing.name))});
        QObject::connect(scope, &QComboBox::currentIndexChanged, &dialog,
                         [&](int index) { dialog.suggestTitle(index == 0 ? name : toQt(listing.name)); });
    }
    if (dialog.exec() == QDialog::Accepted) {
        const bool takesAll = scope != nullptr && scope->currentIndex() == 1;
        writePage(pane, dialog.options().caption.title, [&, options = dialog.options()](const Job& job) {
            return takesAll ? pageOfAll(listing, open, options, job) : levelPage(alone, options, job);
        });
    }
}

} // namespace triptych::web
