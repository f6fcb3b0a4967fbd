#include "core/games/learning/vision/lattice.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace triptych::games {
namespace {

using Complex = std::complex<float>;
constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kFinestPitch = 1.15;
constexpr double kCoarsestPitch = 12;
constexpr double kBandStep = 1.05;
constexpr double kBandWidth = 0.12; // of its frequency
constexpr int kLines = 120;
constexpr float kLeastClarity = 0.3F;

/// The spectra of some lines of brightness, a row each.
class Lines {
public:
    Lines(std::span<const Picture> frames, const Box& area, Axis axis)
        : start_(axis == Axis::Across ? area.x : area.y), length_(axis == Axis::Across ? area.width : area.height) {
        const int breadth = axis == Axis::Across ? area.height : area.width;
        cv::Mat1f lines(kLines, cv::getOptimalDFTSize(length_ + 32), 0.0F);
        for (int line = 0; line < kLines; ++line) {
            const Picture& frame = frames[line % frames.size()];
            const int side = (2 * line + 1) * breadth / (2 * kLines);
            const auto shade = [&](int at) {
                return static_cast<float>(luma(axis == Axis::Across ? frame.at(area.x + at, area.y + side)
                                                                    : frame.at(area.x + side, area.y + at)));
            };
            for (int at = 1; at + 1 < length_; ++at) { // the bend, in which the line's ends leave no step
                lines(line, at) = 2 * shade(at) - shade(at - 1) - shade(at + 1);
            }
        }
        cv::dft(lines, spectra_, cv::DFT_ROWS | cv::DFT_COMPLEX_OUTPUT);
    }

    /// The squares of the lines' band about half of `rate`, summed by place, and their magnitudes' total.
    struct Squares {
        std::vector<Complex> sums;
        float total = 1e-6F;
    };
    [[nodiscard]] Squares squaresAt(double rate) const {
        const int size = spectra_.cols;
        cv::Mat_<Complex> band(spectra_.size(), Complex());
        for (int bin = 1; bin < size / 2; ++bin) {
            const double frequency = 1.0 * bin / size;
            if (const double off = (2 * frequency / rate - 1) / kBandWidth; std::abs(off) < 3) {
                const double bend = 2 - 2 * std::cos(kTurn * frequency);
                const auto gain = static_cast<float>(std::exp(-off * off / 2) / bend / size);
                for (int line = 0; line < kLines; ++line) {
                    band(line, bin) = spectra_(line, bin) * gain;
                }
            }
        }
        cv::dft(band, band, cv::DFT_ROWS | cv::DFT_INVERSE);
        Squares squares{std::vector<Complex>(length_)};
        for (int line = 0; line < kLines; ++line) {
            for (int at = 0; at < length_; ++at) {
                const float re = band(line, at).real();
                const float im = band(line, at).imag();
                const float power = re * re + im * im;
                const float weight = 1 / (power + 4); // so that no one hard edge outvotes the rest
                squares.sums[at] += Complex((re * re - im * im) * weight, 2 * re * im * weight);
                squares.total += power * weight;
            }
        }
        return squares;
    }

    /// Its size is how well the squares turn at `rate`, and its angle where the pixels' middles are.
    [[nodiscard]] std::complex<double> toneOf(const Squares& squares, double rate) const {
        const std::complex<double> turn = std::polar(1.0, -kTurn * rate);
        std::complex<double> phase = std::polar(1.0, -kTurn * rate * start_);
        std::complex<double> sum;
        for (const Complex square : squares.sums) {
            sum += phase * std::complex<double>(square);
            phase *= turn;
        }
        return sum / static_cast<double>(squares.total);
    }

    [[nodiscard]] int length() const { return length_; }

private:
    int start_;
    int length_;
    cv::Mat_<Complex> spectra_;
};

/// The clearest lattice whose pitch is within a band's step of this one.
Lattice latticeNear(const Lines& lines, double pitch) {
    const Lines::Squares squares = lines.squaresAt(1 / pitch);
    const auto strength = [&](double rate) { return std::abs(lines.toneOf(squares, rate)); };
    double step = 0.35 / lines.length();
    const int reach = std::max(6, static_cast<int>((kBandStep - 1) / pitch / step * 0.6));
    std::vector<double> strengths;
    for (int index = -reach; index <= reach; ++index) {
        strengths.push_back(strength(1 / pitch + index * step));
    }
    double rate =
        1 / pitch + static_cast<double>(std::ranges::max_element(strengths) - strengths.begin() - reach) * step;
    for (int halving = 0; halving < 7; ++halving) {
        step /= 2;
        rate = std::ranges::max({rate - step, rate, rate + step}, {}, strength);
    }
    // A lone edge fits every pitch, so only what stands out counts.
    std::ranges::sort(strengths);
    const std::complex<double> tone = lines.toneOf(squares, rate);
    const double middle = -std::arg(tone) / kTurn / rate;
    return {1 / rate, middle + 0.5 - 0.5 / rate, static_cast<float>(std::abs(tone) - strengths[strengths.size() / 2])};
}

std::vector<Lattice> latticesOf(const Lines& lines, double finest, double coarsest) {
    std::vector<Lattice> found;
    for (int band = 0; coarsest / std::pow(kBandStep, band) >= finest; ++band) {
        found.push_back(latticeNear(lines, coarsest / std::pow(kBandStep, band)));
    }
    return found;
}

/// Sharp pixels have overtones as clear as themselves.
Lattice fundamentalOf(const std::vector<Lattice>& coarsestFirst) {
    const Lattice best = std::ranges::max(coarsestFirst, {}, &Lattice::clarity);
    return *std::ranges::find_if(coarsestFirst, [&](const Lattice& one) {
        const double times = one.pitch / best.pitch;
        return one.clarity >= 0.85F * best.clarity && std::abs(times - std::round(times)) < 0.005;
    });
}

} // namespace

double Lattice::seamNear(double place) const {
    return seam + pitch * std::round((place - seam) / pitch);
}

Lattices findLattices(std::span<const Picture> frames, const Box& area, float scale) {
    constexpr int kFewestPixels = 48;
    const Lines rows(frames, area, Axis::Across);
    const Lines columns(frames, area, Axis::Down);
    const double coarsest = std::min(kCoarsestPitch, 1.0 * std::min(area.width, area.height) / kFewestPixels);
    if (coarsest < kFinestPitch || (scale > 0 && scale < kFinestPitch)) {
        return {};
    }
    Lattices found{scale > 0 ? latticeNear(rows, scale) : fundamentalOf(latticesOf(rows, kFinestPitch, coarsest))};
    if (found.across.clarity < kLeastClarity) {
        return {};
    }
    const double pitch = found.across.pitch;
    found.down = latticeNear(columns, pitch);
    if (found.down.clarity < 0.7F * found.across.clarity) {
        const Lattice other = fundamentalOf(latticesOf(columns, std::max(kFinestPitch, pitch / 2), 2.01 * pitch));
        found.down = other.clarity > found.down.clarity + 0.1F ? other : found.down;
    }
    if (found.down.clarity < kLeastClarity / 3) {
        found.down = {pitch, 1.0 * area.y};
    }
    return found;
}

std::optional<float> keepsTo(const Lattice& lattice, Axis axis, std::span<const Picture> frames, const Box& area) {
    const Lines lines(frames, area, axis);
    const Lines::Squares squares = lines.squaresAt(1 / lattice.pitch);
    if (squares.total < 0.02F * kLines * static_cast<float>(lines.length())) {
        return std::nullopt;
    }
    const double middle = lattice.seam + lattice.pitch / 2 - 0.5;
    return static_cast<float>(
        (lines.toneOf(squares, 1 / lattice.pitch) * std::polar(1.0, kTurn * middle / lattice.pitch)).real());
}

} // namespace triptych::games
