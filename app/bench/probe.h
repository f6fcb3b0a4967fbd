#pragma once

namespace triptych {
class MainWindow;
}

namespace triptych::bench {

/// Whether `triptych bench` started this process, to time the start of its window.
bool isProbed();

/// Prints a line when the first ratings are on screen, and then the peak megabytes with all three panes at work.
void answerProbe(MainWindow& window);

} // namespace triptych::bench
