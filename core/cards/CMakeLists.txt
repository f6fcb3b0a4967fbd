triptych_library(triptych_cards
  SOURCES
    card.cpp card_finder.cpp card_format.cpp card_set.cpp editing.cpp field_input.cpp game_rules.cpp mana_cost.cpp
    pattern.cpp printed_text.cpp record.cpp rules_text.cpp schema.cpp schema_inference.cpp set_survey.cpp
    columns.cpp browsing/facets.cpp browsing/replacement.cpp
    emphasis.cpp keywords.cpp numbering.cpp frame/frame.cpp frame/frame_file.cpp frame/frame_values.cpp
    checker/checker.cpp
    completion/brief.cpp completion/connotation.cpp completion/house_style.cpp completion/prompt.cpp
    completion/card_index.cpp completion/completer.cpp completion/decoder.cpp completion/evaluation.cpp
    completion/field_grammar.cpp completion/forecast.cpp completion/intent.cpp completion/judge.cpp completion/naming.cpp
    completion/pricing.cpp
    completion/set_context.cpp
    completion/asked_effects.cpp completion/briefed_model.cpp completion/glossary.cpp completion/leaning.cpp
    flavor/flavor_corpus.cpp flavor/flavor_scores.cpp flavor/flavor_words.cpp flavor/flavor_writer.cpp
    flavor/real_lines.cpp
    themes/cycle.cpp themes/cycle_names.cpp themes/keyword_fitting.cpp themes/keyword_parameters.cpp themes/kin.cpp
    themes/mechanic.cpp themes/reroll.cpp themes/set_completion.cpp themes/theme_input.cpp themes/themed_completion.cpp
    formats/card_file.cpp formats/cardset_format.cpp formats/json_export.cpp formats/json_import.cpp
    formats/plain_text_format.cpp formats/release_years.cpp formats/table_format.cpp formats/training_briefs.cpp
    own_game/game_draft.cpp games/games.cpp
    language/corpus.cpp language/corpus_facts.cpp language/corruption.cpp language/perplexity.cpp language/tokenizer.cpp
    language/brief_tokens.cpp language/hints.cpp language/kinship.cpp language/phrasebook.cpp
    language/vocabulary.cpp language/word_forms.cpp
    sense/invented_briefs.cpp sense/lexicon.cpp sense/templates.cpp sense/word_sense.cpp
    magic/colors.cpp magic/layout.cpp magic/type_line.cpp
    magic/cockatrice/card_element.cpp magic/cockatrice/cockatrice_format.cpp
    magic/judge/abilities.cpp magic/judge/anatomy.cpp magic/judge/familiarity.cpp magic/judge/forest.cpp
    magic/judge/gains.cpp magic/judge/price_network.cpp
    magic/judge/appraisal.cpp magic/judge/classifier.cpp magic/judge/color_pie.cpp magic/judge/judge_training.cpp
    magic/judge/magic_judge.cpp magic/judge/coined_words.cpp magic/judge/strength.cpp
    magic/mse/abilities.cpp magic/mse/block.cpp magic/mse/card_block.cpp magic/mse/frame.cpp magic/mse/markup.cpp
    magic/mse/package.cpp magic/mse/set_reader.cpp magic/mse/set_writer.cpp magic/mse/styles.cpp
    magic/rules/effects.cpp magic/rules/pointless.cpp magic/judge/color_evidence.cpp
    magic/rules/files.cpp magic/rules/frame_checks.cpp magic/rules/grammar.cpp magic/rules/lines.cpp
    magic/rules/looks.cpp magic/rules/magic_rules.cpp magic/rules/nonsense.cpp magic/rules/records.cpp
    magic/rules/references.cpp magic/rules/text_checks.cpp
    set_rules.cpp magic/tokens.cpp magic/rules/sets.cpp
    draft/boosters.cpp draft/draft.cpp draft/draft_report.cpp draft/draftmancer.cpp print/print_run.cpp
    plan/health.cpp plan/measures.cpp plan/per_booster.cpp plan/planner.cpp plan/real_sets.cpp plan/slot_search.cpp
  PUBLIC triptych_io
  PRIVATE Eigen3::Eigen Qt6::Core)
target_compile_definitions(triptych_cards PRIVATE $<$<CONFIG:Release>:EIGEN_NO_DEBUG>)
