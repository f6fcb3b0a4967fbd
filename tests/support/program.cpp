#include "tests/support/program.h"

#include "core/common/system.h"
#include "core/io/text.h"
#include "tests/support/files.h"

#include <QProcess>
#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace triptych::test {

std::vector<Json> Outcome::lines() const {
    std::vector<Json> parsed;
    for (const std::string_view line : splitLines(output)) {
        parsed.push_back(parseJson(line, {"standard output"}));
    }
    return parsed;
}

Outcome runTriptych(const std::vector<std::string>& arguments, const Circumstances& circumstances) {
    QStringList words;
    for (const std::string& argument : arguments) {
        words.append(QString::fromStdString(argument));
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    const TempFolder userData; // What the program keeps for its user, such as which cards were printed.
    environment.insert("XDG_DATA_HOME",
                       environment.value("XDG_DATA_HOME", QString::fromStdString((userData / "data").string())));
    for (const auto& [name, value] : circumstances.variables) {
        environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    }
    QProcess process;
#if defined(Q_OS_LINUX) && !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
    if (const auto bytes = circumstances.memoryBytes) {
        process.setChildProcessModifier([cap = rlimit{*bytes, *bytes}] { setrlimit(RLIMIT_DATA, &cap); });
    }
#endif
    process.setProcessEnvironment(environment);
    const auto program = os::ownBinary().replace_filename("triptych");
    process.start(QString::fromStdString(program.string()), words);
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace triptych::test
