#pragma once

#include "core/games/expansion/appraisal.h"
#include "core/games/graph/game_file.h"

#include <QLabel>

#include <optional>

namespace triptych::games {

/// A whole game in words: its description and controls, any contradictions, its scores and where it came from.
class AboutView : public QLabel {
    Q_OBJECT

public:
    explicit AboutView(QWidget* parent = nullptr);

    void showGame(const Game& game, const std::optional<Appraisal>& appraisal);

Q_SIGNALS:
    void ruleChosen(triptych::games::RuleRef rule);
    void edited(const QString& text, const triptych::games::Game& game);

protected:
    void changeEvent(QEvent* event) override;

private:
    void write();
    void follow(const QString& link);

    Game game_;
    std::optional<Appraisal> appraisal_;
};

} // namespace triptych::games
