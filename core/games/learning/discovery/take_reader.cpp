#include "core/games/learning/discovery/take_reader.h"

#include "core/games/learning/discovery/scroller.h"
#include "core/games/learning/vision/luma_chroma.h"

#include <algorithm>
#include <utility>

namespace triptych::games {
namespace {

constexpr std::size_t kMostPixels = 130'000'000; // in a take
constexpr float kLongestTake = 24;               // seconds
constexpr float kShortestTake = 0.8F;
constexpr std::size_t kLongestFlash = 3; // frames

/// Compression goes on refining a picture that stands still, but only a little at each pixel.
bool isRepeat(const Picture& frame, const Picture& last) {
    int changed = 0;
    for (std::size_t pixel = 0; pixel < frame.pixels.size(); ++pixel) {
        changed += std::abs(red(frame.pixels[pixel]) - red(last.pixels[pixel])) > 26;
    }
    return changed < 3;
}

class TakeCutter {
public:
    TakeCutter(Film& film, const TakeUser& use) : film_(&film), use_(&use) {}

    [[nodiscard]] bool wantsMore() const { return wantsMore_; }

    void add(Picture frame) {
        if (!scroller_) {
            scroller_.emplace(frame);
            keep(std::move(frame));
        } else if (strays_.empty() && take_.size() > 0 && isRepeat(frame, take_.frames.back())) {
            show();
        } else if (const auto step = scroller_->follow(frame)) {
            std::ranges::for_each(std::exchange(strays_, {}), [this](const Picture&) { show(); });
            view_.camera = {view_.camera.x + step->x, view_.camera.y + step->y};
            if (isFull()) {
                flush();
            }
            keep(std::move(frame));
        } else {
            strays_.push_back(std::move(frame));
            if (strays_.size() > kLongestFlash) {
                cut();
            }
        }
    }

    void finish() {
        while (!strays_.empty()) {
            cut();
        }
        flush();
    }

private:
    [[nodiscard]] bool isFull() const {
        return static_cast<float>(take_.size()) > kLongestTake * film_->framesPerSecond ||
               take_.frames.size() * take_.frames.front().pixels.size() > kMostPixels;
    }

    void cut() {
        flush();
        scroller_.reset();
        ++view_.scene;
        for (Picture& stray : std::exchange(strays_, {})) {
            add(std::move(stray));
        }
    }

    void keep(Picture frame) {
        take_.frames.push_back(std::move(frame));
        take_.cameras.push_back(view_.camera);
        show();
    }

    void show() {
        shown_.push_back(take_.size() - 1);
        film_->views.push_back(view_);
    }

    void flush() {
        take_.framesPerSecond = film_->framesPerSecond;
        if (wantsMore_ && take_.size() >= 8 &&
            static_cast<float>(shown_.size()) >= kShortestTake * film_->framesPerSecond) {
            wantsMore_ = (*use_)(take_, static_cast<int>(film_->views.size() - shown_.size()), shown_);
        }
        take_ = {};
        shown_.clear();
    }

    Film* film_;
    const TakeUser* use_;
    std::optional<Scroller> scroller_;
    View view_;
    Take take_;
    std::vector<int> shown_;
    std::vector<Picture> strays_; ///< they continue nothing: a flash, if the picture comes back, or else a cut
    bool wantsMore_ = true;
};

} // namespace

void readTakes(Film& film, const TakeUser& use, const Job& job) {
    TakeCutter cutter(film, use);
    playThrough(film, job, [&](Picture frame) {
        film.frames.emplace_back();
        cutter.add(toLumaChroma(std::move(frame)));
        return cutter.wantsMore();
    });
    cutter.finish();
}

void peekAtTakes(Film film, double from, const TakeUser& use, const Job& job) {
    constexpr float kSeconds = 2;
    TakeCutter cutter(film, use);
    const auto look = [&](Picture frame) {
        cutter.add(toLumaChroma(std::move(frame)));
        return cutter.wantsMore() && static_cast<float>(film.times.size()) < kSeconds * film.framesPerSecond;
    };
    playThrough(film, job, look, from);
    cutter.finish();
}

} // namespace triptych::games
