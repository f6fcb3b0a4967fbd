#include "core/io/encoding.h"

#include "core/io/text.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <fmt/format.h>
#include <unicode/ucsdet.h>
#ifdef Q_OS_LINUX
#include <uchardet/uchardet.h>
#endif

#include <algorithm>
#include <memory>

namespace triptych {
namespace {

/// ICU's guesses, the likeliest first.
QStringList likelyEncodings(QByteArrayView bytes, int leastConfidence) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int>(bytes.size()), &status);
    int count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    QStringList names;
    for (const UCharsetMatch* match : std::span(matches, count)) {
        if (ucsdet_getConfidence(match, &status) >= leastConfidence) {
            names << QString(ucsdet_getName(match, &status)).toUpper();
        }
    }
    return names;
}

/// ICU knows UTF-16 that has no mark.
QString wideEncodingOf(QByteArrayView start) {
    return likelyEncodings(start, 31).filter("UTF-16").value(0, "UTF-8");
}

#ifdef Q_OS_LINUX
QString guessCodePage(std::string_view bytes) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    for (int pass = 0; pass < (bytes.size() < 1'000'000 ? 8 : 1); ++pass) { // It wants more than a few words.
        uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    }
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}
#else
/// conda-forge has uchardet only for Linux. ICU gives a confidence of 10 to whatever it cannot rule out.
QString guessCodePage(std::string_view bytes) {
    return likelyEncodings(QByteArrayView(bytes.substr(0, 1'000'000)).toByteArray().repeated(8), 11).value(0);
}
#endif

/// A guess knows scripts, but takes one Latin code page for another, so those are all the commonest.
QString codePageOf(std::string_view bytes) {
    const QString name = guessCodePage(bytes);
    const QRegularExpression latin(R"(^(|ISO-8859-([1-49]|1[03-6])|WINDOWS-125[02478]|IBM8(52|65)|MAC-CE.*|VISCII)$)");
    return name.contains(latin) ? "WINDOWS-1252" : (name == "MAC-CYRILLIC" ? "WINDOWS-1251" : name);
}

/// Text in a code page hardly ever spells a character of UTF-8.
bool isDamagedUtf8(std::string_view bytes) {
    const QString text = QString::fromUtf8(bytes);
    return std::ranges::count_if(text, [](QChar each) { return each.unicode() > 127; }) >=
           2 * text.count(QChar::ReplacementCharacter);
}

QString encodingOf(std::string_view bytes) {
    QString name =
        QStringConverter::nameForEncoding(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    if (const std::string_view start = bytes.substr(0, 512); name == "UTF-8" && start.contains('\0')) {
        name = wideEncodingOf(start);
    }
    bytes.remove_prefix(bytes.starts_with("\ufeff") ? 3 : 0);
    const bool isSettled = name != "UTF-8" || QByteArrayView(bytes).isValidUtf8() || bytes.contains('\0');
    return isSettled || isDamagedUtf8(bytes) ? name : codePageOf(bytes);
}

} // namespace

std::string fromUtf8Like(std::string_view text, std::string_view original) {
    const QString name = encodingOf(original);
    QStringEncoder encoder(name);
    const QString mark = QStringConverter::encodingForData(original) ? QString(QChar::ByteOrderMark) : QString();
    const QByteArray bytes = encoder.encode(mark + QString::fromUtf8(text));
    if (encoder.hasError()) {
        throw Error(fmt::format("the file is in {}, which lacks a character that it now needs", name.toStdString()));
    }
    return bytes.toStdString();
}

std::string toUtf8(std::string_view bytes, const std::filesystem::path& file) {
    const QString name = encodingOf(bytes);
    if (name != "UTF-8" && name.startsWith("UTF-")) {
        return QString(QStringDecoder(name).decode(bytes)).toStdString();
    }
    bytes.remove_prefix(bytes.starts_with("\ufeff") ? 3 : 0);
    if (QByteArrayView(bytes).isValidUtf8() || bytes.contains('\0')) {
        return std::string(bytes);
    }
    if (!QStringList{"UTF-8", "WINDOWS-1252", "WINDOWS-1251", "SHIFT_JIS"}.contains(name)) {
        throw Error({file}, fmt::format("its text seems to be in {}. Save it as UTF-8", name.toStdString()));
    }
    QStringDecoder decoder(name, QStringDecoder::Flag::Stateless);
    std::string text = QString(decoder.decode(bytes)).toStdString();
    if (decoder.hasError()) {
        throw Error(placeAt(text, text.find("\ufffd"), file),
                    fmt::format("the text is in {}, except for the character here. Type it again, and save as UTF-8",
                                name.toStdString()));
    }
    return text;
}

} // namespace triptych
