triptych_library(triptych_cards
  SOURCES
    card.cpp card_finder.cpp card_index.cpp editing.cpp field_input.cpp printed_text.cpp rules_text.cpp schema.cpp
    schema_inference.cpp set_survey.cpp
    checker/checker.cpp checker/lines.cpp checker/magic_frame_rules.cpp checker/magic_text_rules.cpp
    completion/completer.cpp completion/decoder.cpp completion/evaluation.cpp completion/field_grammar.cpp
    completion/forecast.cpp completion/magic_grammar.cpp completion/nonsense.cpp completion/pricing.cpp
    completion/reroll.cpp
    completion/set_completion.cpp completion/set_context.cpp
    formats/card_file.cpp formats/cardset_format.cpp formats/json_export.cpp
    formats/json_import.cpp formats/omissions.cpp
    formats/plain_text_format.cpp formats/record.cpp formats/table_format.cpp
    language/corpus.cpp language/corpus_facts.cpp language/corruption.cpp language/perplexity.cpp
    language/tokenizer.cpp language/vocabulary.cpp
    magic/layout.cpp magic/mana.cpp magic/type_line.cpp
    magic/cockatrice/card_element.cpp magic/cockatrice/cockatrice_format.cpp
    magic/mse/abilities.cpp magic/mse/block.cpp magic/mse/card_block.cpp magic/mse/frame.cpp magic/mse/markup.cpp
    magic/mse/package.cpp magic/mse/set_reader.cpp magic/mse/set_writer.cpp
  PUBLIC triptych_io)
