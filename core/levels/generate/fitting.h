#pragma once

#include "core/levels/generate/chain.h"

namespace triptych::levels::generate {

/// A value for each slice, less its mean over the usable ones.
std::vector<float> centredOver(const Style& style, const std::function<float(const Slice&)>& valueOf);

/// The appeal of each slice under which a chain draws as much of every ingredient, and as much change from one slice to
/// the next, as the examples have. Left alone it would keep to plain ground, where seams are cheap.
std::vector<float> fitAppeal(const Style& style, const Chain& chain, const Job& job);

} // namespace triptych::levels::generate
