#include "app/cli/command_line.h"
#include "app/studio.h"

int main(int count, char** arguments) {
    using namespace triptych;
    return cli::run(count, arguments, TRIPTYCH_VERSION, [](const auto& files, Device device) {
        const Studio studio(files, device);
        return QApplication::exec();
    });
}
