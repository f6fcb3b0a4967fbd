#pragma once

#include "core/cards/completion/card_model.h"

#include <functional>
#include <mutex>

namespace triptych::cards {

/// Loads each game's model once, on whichever worker asks first.
class ModelShelf {
public:
    using Loader = std::function<std::shared_ptr<const CardModel>(const Schema&)>;

    explicit ModelShelf(Loader loader) : loader_(std::move(loader)) {}

    /// Throws Error if the model is missing or damaged, and tries again when next asked.
    std::shared_ptr<const CardModel> modelOf(const Schema& schema) {
        const std::scoped_lock lock(mutex_);
        auto& model = models_[schema.source];
        return model ? model : model = loader_(schema);
    }

private:
    Loader loader_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const CardModel>> models_;
};

} // namespace triptych::cards
