#pragma once

#include "core/levels/generate/task.h"
#include "widgets/levels/panels/suggestion_strip.h"

class QActionGroup;
class QMenu;

namespace triptych::levels {

/// The commands that ask the learned generator for levels, or parts of one. The strip shows what it proposes.
class GeneratorCommands : public QObject {
    Q_OBJECT

public:
    /// `openLevels` gives the maps of all tabs.
    GeneratorCommands(Workbench& bench, const LevelCanvas& canvas, SuggestionStrip& strip,
                      std::function<std::vector<Map>()> openLevels, QWidget& scope);

    QMenu* menu() const { return menu_; }
    /// Takes a curve that the designer has drawn, for the generator or for the suggestions, whichever asked for it.
    void followCurve(const FollowCurve& curve);

Q_SIGNALS:
    /// The designer has accepted a whole new level.
    void created(const Map& map);

private:
    enum class Source : std::uint8_t { ThisLevel, OpenLevels, Files };

    void addSourceMenu();
    void addSteeringMenu();
    void addTasteCommands();
    void chooseFiles();
    void continueLevel();
    void generate(const Task& task, std::optional<Goal> goal);

    Workbench* bench_;
    const LevelCanvas* canvas_;
    SuggestionStrip* strip_;
    std::function<std::vector<Map>()> openLevels_;
    QWidget* scope_;
    QMenu* menu_;
    QActionGroup* sources_;
    Source source_ = Source::OpenLevels;
    std::vector<std::filesystem::path> files_;
    std::optional<Goal> steering_;
    bool awaitsCurve_ = false;
};

} // namespace triptych::levels
