#include "app/cli/card_verbs.h"
#include "app/cli/level_verbs.h"

/// Started by `triptych`, with the same arguments.
int main(int count, char** arguments) {
    using namespace triptych::cli;
    return runProgram("", count, arguments, [](CLI::App& program, int& exitStatus) {
        program.require_subcommand(1);
        program.add_option("--device"); // The window's, before the verb.
        VerbGroup level(program, "level", "", exitStatus);
        addLevelEvaluationVerbs(level);
        addGeneratorTrialVerb(level);
        VerbGroup card(program, "card", "", exitStatus);
        addCardTrainingVerbs(card);
        addCardJudgeVerbs(card);
        addCardWordVerbs(card);
        addCardFlavorTrainingVerb(card);
    });
}
