#pragma once

#include <functional>

namespace triptych {

class Document;

/// For as long as the document lives, calls `changed` when another program has written whichever file it then has.
void watchDisk(Document& document, std::function<void()> changed);

} // namespace triptych
