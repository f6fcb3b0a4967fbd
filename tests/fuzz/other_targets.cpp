#include "app/recovery.h"
#include "core/cards/completion/completer.h"
#include "core/io/xlsx.h"
#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"
#include "models/cards/lstm_card_model.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"
#include "tests/fuzz/targets.h"

namespace triptych::test {
namespace {

void cardModel(const FuzzInput& input) {
    const auto model = cards::loadCardModel(input.asFile("a.safetensors"), Device::Cpu);
    cards::completeCard(*model, {});
}

void levelModel(const FuzzInput& input) {
    using namespace levels;
    const auto file = input.asFile("a.safetensors");
    const Level level = levelFromRows({"--------", "M--g---F", "XXXXXXXX"});
    if (input.bytes.contains("player")) {
        std::ignore = simulate(level, PlayerModel(file, Device::Cpu), {.runs = 1});
    } else {
        rate(level, RatingModel(file, Device::Cpu));
    }
}

void recoveryNote(const FuzzInput& input) {
    qputenv("XDG_DATA_HOME", input.folder.path().string());
    const std::filesystem::path work = input.asFile("triptych/recovery/run/1/origin.json").parent_path() / "work";
    for (const Recovery::Leftover& leftover : Recovery::findLeftovers()) {
        expect(leftover.copy.parent_path() == work, "a note names a copy in its own folder");
    }
}

} // namespace

FuzzTargets otherTargets() {
    return {{"xlsx", [](const FuzzInput& input) { readXlsx(input.asZip("a.xlsx")); }},
            {"card-model", cardModel},
            {"level-model", levelModel},
            {"recovery-note", recoveryNote}};
}

} // namespace triptych::test
