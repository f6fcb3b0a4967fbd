#include "tests/fuzz/mutator.h"
#include "tests/fuzz/targets.h"
#include "widgets/common/offscreen.h"

#include <QApplication>

// libFuzzer's interface.
// NOLINTBEGIN(*-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
    triptych::useOffscreenPlatform();
    static const QApplication* const application = new QApplication(*count, *arguments); // It outlives static fonts.
    return application == nullptr ? 1 : 0;
}

/// TRIPTYCH_FUZZ names the target.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace triptych::test;
    static const FuzzTarget target = allTargets().at(qgetenv("TRIPTYCH_FUZZ").toStdString());
    survives(target, {reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    triptych::Random random(seed);
    const std::string input(data, data + size);
    const std::string mutant = random.chance(0.6) ? triptych::test::mutateStructure(input, random) : input;
    if (mutant == input || mutant.size() > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    std::ranges::copy(mutant, data);
    return mutant.size();
}
}
// NOLINTEND(*-identifier-naming)
