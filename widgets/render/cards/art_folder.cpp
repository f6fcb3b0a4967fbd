#include "widgets/render/cards/art_folder.h"

#include "core/io/text.h"
#include "widgets/render/cards/pictures.h"
#include <triptych/error.h>

#include <QDirIterator>
#include <QImageReader>
#include <QRegularExpression>
#include <fmt/format.h>

namespace triptych::cards {
namespace {

QString spelling(const QString& name) {
    static const QRegularExpression ignored(R"([^\p{L}\p{N}])");
    static const QRegularExpression zeros("^0+(?=\\d+$)");
    return name.normalized(QString::NormalizationForm_KD).toCaseFolded().remove(ignored).remove(zeros);
}

QStringList picturesIn(const std::filesystem::path& folder) {
    QStringList patterns;
    for (const QByteArray& format : QImageReader::supportedImageFormats()) {
        patterns << "*." + format;
    }
    QStringList files;
    for (QDirIterator walk(QString::fromStdString(folder.string()), patterns, QDir::Files,
                           QDirIterator::Subdirectories);
         walk.hasNext();) {
        files << walk.next();
    }
    if (files.isEmpty()) {
        throw Error({folder}, is_directory(folder) ? "this folder holds no pictures" : "there is no such folder");
    }
    files.sort();
    return files;
}

/// A file answers to its whole name first, and then to that without a number before it or ".full" after it.
QHash<QString, QString> byName(const QStringList& files) {
    static const QRegularExpression trimmings(R"(^\d+[\s._-]+|[\s._-](full|art)$)",
                                              QRegularExpression::CaseInsensitiveOption);
    QHash<QString, QString> named;
    for (const bool isTrimmed : {true, false}) {
        for (const QString& file : std::views::reverse(files)) {
            QString stem = QFileInfo(file).completeBaseName();
            named[spelling(isTrimmed ? stem.remove(trimmings) : stem)] = file;
        }
    }
    named.remove({});
    return named;
}

std::string listed(const QStringList& names) {
    constexpr qsizetype kMost = 5;
    const qsizetype more = names.size() - kMost;
    return names.mid(0, kMost).join(", ").toStdString() + (more > 0 ? fmt::format(" and {} more", more) : "");
}

} // namespace

AssignedArt assignArt(const std::vector<Card>& cards, const std::filesystem::path& folder, const Job& job) {
    const QStringList files = picturesIn(folder);
    const QHash<QString, QString> named = byName(files);
    const auto fileFor = [&](const Card& card, std::size_t side) {
        const Face& face = card.faces[side];
        QString file;
        for (const std::string& name : {side == 0 ? face[key::kNumber] : "",
                                        side == 0 || sharesOneSide(card) ? card.name() : "", face[key::kName]}) {
            file = named.value(spelling(QString::fromStdString(name)), file);
        }
        return file;
    };
    AssignedArt assigned;
    QSet<QString> used;
    QStringList unreadable;
    for (std::size_t index = 0; index < cards.size(); ++index) {
        job.progress(static_cast<double>(index) / static_cast<double>(cards.size()), "reading pictures");
        for (std::size_t side = 0; side < cards[index].faces.size(); ++side) {
            const QString file = fileFor(cards[index], side);
            if (file.isEmpty()) {
                continue;
            }
            used << file;
            try {
                std::string art = readPictureFile(file.toStdString());
                giveArt(assigned.cards.try_emplace(index, cards[index]).first->second.faces[side], std::move(art));
            } catch (const Error& error) {
                unreadable << QFileInfo(file).fileName() + " (" + QString::fromStdString(error.cause()) + ")";
            }
        }
    }
    QStringList unused;
    for (const QString& file : files) {
        if (!used.contains(file)) {
            unused << QFileInfo(file).fileName();
        }
    }
    assigned.summary = fmt::format("Gave art to {} of {} cards.", assigned.cards.size(), cards.size());
    assigned.summary += unused.isEmpty() ? "" : fmt::format(" No card took {}.", listed(unused));
    assigned.summary += unreadable.isEmpty() ? "" : fmt::format(" Could not read {}.", listed(unreadable));
    return assigned;
}

} // namespace triptych::cards
