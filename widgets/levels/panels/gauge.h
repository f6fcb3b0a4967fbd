#pragma once

#include "core/levels/rating/rating.h"

#include <QAbstractButton>

namespace triptych::levels {

/// One score on its scale, with its interval, its change and its reason. Pressing it asks which tiles push the score.
class Gauge : public QAbstractButton {
    Q_OBJECT

public:
    explicit Gauge(Aspect aspect, QWidget* parent = nullptr);

    const std::optional<Estimate>& estimate() const { return estimate_; }
    void setEstimate(const Estimate& estimate);
    const QString& reason() const { return reason_; }
    void setReason(const QString& reason);
    /// Leaves the reason to the tooltip.
    void setCompact(bool isCompact);
    /// Fades what is shown, until the next estimate.
    void setOutdated();
    /// Fades it less, for a level of a kind that nobody rated.
    void setDoubtful(bool isDoubtful);
    /// Measures changes from the present score.
    void setBaseline();
    void reset();
    float change() const { return estimate_ && baseline_ ? estimate_->value - *baseline_ : 0; }

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintScale(QPainter& painter, const QRectF& track) const;

    Aspect aspect_;
    std::optional<Estimate> estimate_;
    std::optional<float> baseline_;
    QString reason_;
    bool isCompact_ = false;
    bool outdated_ = false;
    bool isDoubtful_ = false;
};

} // namespace triptych::levels
