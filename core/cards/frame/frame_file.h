#pragma once

#include "core/cards/frame/frame.h"
#include "core/io/json.h"

namespace triptych::cards {

inline constexpr std::string_view kFrameSuffix = ".cardframe";

/// Pictures that are named as files lie beside `file`. Throws Error, naming the layout, the part and the cause.
FrameTemplate parseFrame(const Json& json, const std::filesystem::path& file);
/// With every picture inside it, so that it can go anywhere.
Json frameToJson(const FrameTemplate& frame);

FrameTemplate readFrameFile(const std::filesystem::path& file);
void writeFrameFile(const FrameTemplate& frame, const std::filesystem::path& file);
/// The same as readFrameFile(), and throws Error if it uses a field that the set lacks.
std::shared_ptr<const FrameTemplate> readFrameFor(const CardSet& set, const std::filesystem::path& file);

/// A game's frame lies beside its schema, under the same name.
std::filesystem::path frameFileOf(std::filesystem::path schemaFile);

} // namespace triptych::cards
