#pragma once

#include "core/cards/completion/card_model.h"
#include "core/cards/language/corpus.h"
#include "core/common/job.h"

#include <functional>
#include <mutex>

namespace triptych::cards {

struct FlavorModel;

/// Loads each game's model once, on whichever worker asks first.
class ModelShelf {
public:
    using Loader = std::function<std::shared_ptr<const CardModel>(const Schema&)>;

    /// Trains a model of a designer's own game, and stores it where the loader looks.
    using Teacher = std::function<void(const std::shared_ptr<const Schema>&, const Corpus&, const Job&)>;

    using FlavorLoader = std::function<std::shared_ptr<const FlavorModel>()>;

    ModelShelf(Loader loader, Teacher teacher, FlavorLoader flavorLoader)
        : loader_(std::move(loader)), teacher_(std::move(teacher)), flavorLoader_(std::move(flavorLoader)) {}

    /// Throws Error if the model is missing or damaged, and tries again when next asked.
    std::shared_ptr<const CardModel> modelOf(const Schema& schema) {
        const std::scoped_lock lock(mutex_);
        auto& model = models_[schema.source];
        return model ? model : model = loader_(schema);
    }

    /// The same, for the one model that writes every game's flavour text.
    std::shared_ptr<const FlavorModel> flavorModel() {
        const std::scoped_lock lock(mutex_);
        return flavor_ ? flavor_ : flavor_ = flavorLoader_();
    }

    /// The old model stays if this throws or is cancelled.
    std::shared_ptr<const CardModel> train(const std::shared_ptr<const Schema>& schema, const Corpus& corpus,
                                           const Job& job) {
        teacher_(schema, corpus, job);
        const std::scoped_lock lock(mutex_);
        models_.clear();
        return models_[schema->source] = loader_(*schema);
    }

private:
    Loader loader_;
    Teacher teacher_;
    FlavorLoader flavorLoader_;
    std::mutex mutex_;
    std::shared_ptr<const FlavorModel> flavor_;
    std::map<std::string, std::shared_ptr<const CardModel>> models_;
};

} // namespace triptych::cards
