// Completes a card, and judges one that is too good.

#include <triptych/cards.h>

#include <cstdio>

int main() {
    const triptych::Completer completer("magic");
    const triptych::CardFields written = completer.complete({{"type", "Instant"}, {"role", "removal"}}).front();
    std::printf("%s\n%s\n", written.at("name").c_str(), written.at("manaCost").c_str());

    const triptych::CardReport report = triptych::CardJudge(completer).judge({{"name", "Bargain Drake"},
                                                                              {"manaCost", "{U}"},
                                                                              {"type", "Creature - Drake"},
                                                                              {"text", "Flying"},
                                                                              {"power", "5"},
                                                                              {"toughness", "5"},
                                                                              {"rarity", "common"}});
    for (const triptych::CardFinding& problem : report.problems) {
        std::printf("problem: %s\n", problem.message.c_str());
    }
    if (const auto& verdict = report.verdict) {
        std::printf("strength %.1f of 5\n", verdict->strength.value);
        if (verdict->balance == triptych::CardBalance::Strong) {
            std::printf("strong: a fair cost is %s\n", verdict->fairCost.c_str());
        }
    }
}
