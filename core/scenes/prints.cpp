#include "core/scenes/prints.h"

#include "core/render/assets/srgb.h"
#include "core/scenes/patterns.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

constexpr int printSide = 384;

/// Draws on an RGBA image. Lengths are in pixels.
class Printer {
public:
    Printer(Image<Texture::Texel>& image, std::span<const Colour> colours, Rng& rng)
        : sheet_(printSide, printSide, CV_8UC4, image.data()), rng_(rng) {
        const bool isMonochrome = rng.chance(0.2);
        inks_ = {cv::Scalar::all(rng.between(170, 245)), cv::Scalar::all(rng.between(10, 60))};
        for (size_t left = isMonochrome ? 0 : rng.countWithin({2, 12}); left > 0; --left) {
            const Rgb8 rgb = SrgbTables::get().encode(
                !colours.empty() && rng.chance(0.5) ? colours[rng.below(colours.size())] : randomColour(rng));
            inks_.emplace_back(rgb.r, rgb.g, rgb.b);
        }
    }

    void print() {
        const cv::Rect whole(0, 0, printSide, printSide);
        fill(whole, rng_.chance(0.5) ? inks_[0] : ink());
        const double kind = rng_.unit();
        if (kind < 0.3)
            overlappingShapes(whole, 300);
        else
            panels(whole, kind < 0.45 ? 1 : 4);
        for (size_t left = rng_.chance(0.3) ? rng_.countWithin({2, 12}) : 0; left > 0; --left)
            cable();
        for (Texture::Texel& texel : std::span(sheet_.ptr<Texture::Texel>(), sheet_.total()))
            texel |= 0xFF000000U;
    }

private:
    cv::Scalar ink() {
        const cv::Scalar& chosen = inks_[rng_.below(inks_.size())];
        return chosen * rng_.between(0.75, 1.05);
    }
    /// Small lengths are the most common, as in photos.
    int length(double least, double most) {
        return static_cast<int>(least * std::pow(most / least, rng_.unit()));
    }
    cv::Point pointIn(const cv::Size& size) {
        return {static_cast<int>(rng_.below(size.width)), static_cast<int>(rng_.below(size.height))};
    }

    /// OpenCV's own filling takes far longer to start than a small area takes to fill.
    void fill(const cv::Rect& area, const cv::Vec4b& colour) {
        for (int y = area.y; y < area.br().y; ++y)
            std::fill_n(sheet_.ptr<Texture::Texel>(y) + area.x, area.width,
                        colour[0] | colour[1] << 8U | colour[2] << 16U);
    }

    /// Divides the area as a designer would, and fills each part.
    void panels(const cv::Rect& area, int depth) {
        const bool isWide = area.width > area.height;
        if (depth > 0 && std::min(area.width, area.height) > 48 && rng_.chance(0.85)) {
            const auto cut = static_cast<int>((isWide ? area.width : area.height) * rng_.between(0.25, 0.75));
            const cv::Point step = isWide ? cv::Point(cut, 0) : cv::Point(0, cut);
            panels({area.tl(), isWide ? cv::Size(cut, area.height) : cv::Size(area.width, cut)}, depth - 1);
            panels({area.tl() + step, area.br()}, depth - 1);
            return;
        }
        if (rng_.chance(0.5))
            fill(area, ink());
        switch (rng_.below(6)) {
        case 0:
        case 1: return text(area);
        case 2: return codes(area);
        case 3: return stripes(area);
        case 4: return overlappingShapes(area, rng_.countWithin({1, 40}));
        default: return;
        }
    }

    void text(const cv::Rect& area) {
        cv::Mat part = sheet_(area);
        const int height = length(7, 60);
        const cv::Scalar colour = rng_.chance(0.6) ? inks_[1] : ink();
        const auto font = static_cast<int>(rng_.below(5));
        for (int y = height; y < area.height + height / 2; y += height * 3 / 2) {
            std::string line(static_cast<size_t>(area.width * rng_.between(0.8, 1.6) / height) + 1, ' ');
            for (char& letter : line)
                letter =
                    rng_.chance(0.15) ? ' ' : static_cast<char>((height > 24 ? 'A' : 'a') + rng_.below(26));
            cv::putText(part, line, {height / 3, y}, font, cv::getFontScaleFromHeight(font, height), colour,
                        1 + height / 10);
        }
    }

    /// A grid of blocks of random cells, like matrix codes, keys or windows.
    void codes(const cv::Rect& area) {
        const int cell = length(3, 14);
        const auto cells = static_cast<int>(rng_.countWithin({5, 14}));
        const std::array<cv::Vec4b, 2> colours{inks_[0], rng_.chance(0.7) ? inks_[1] : ink()};
        for (int y = 0; y * cell < area.height; ++y)
            for (int x = 0; x * cell < area.width; ++x) {
                const bool isGap = x % cells == 0 || y % cells == 0;
                fill(cv::Rect(area.x + x * cell, area.y + y * cell, cell, cell) & area,
                     colours[!isGap && rng_.chance(0.65)]);
            }
    }

    void stripes(const cv::Rect& area) {
        const int widest = length(4, 30);
        const bool areUpright = rng_.chance(0.5);
        const cv::Scalar colour = ink();
        for (int at = 0; at < std::max(area.width, area.height); at += length(1, widest)) {
            const int width = length(1, widest);
            const cv::Rect stripe =
                areUpright ? cv::Rect(at, 0, width, area.height) : cv::Rect(0, at, area.width, width);
            cv::rectangle(sheet_, (stripe + area.tl()) & area, colour, cv::FILLED);
            at += width;
        }
    }

    /// The "dead leaves" model, which has the edges and the range of scales of natural images.
    void overlappingShapes(const cv::Rect& area, size_t count) {
        cv::Mat part = sheet_(area);
        for (size_t left = count; left > 0; --left) {
            const cv::Point centre = pointIn(area.size());
            const int radius = length(4, 12 + 60.0 * static_cast<double>(left) / static_cast<double>(count));
            std::vector<cv::Point> corners(rng_.countWithin({3, 7}));
            for (cv::Point& corner : corners)
                corner = centre + pointIn({2 * radius, 2 * radius}) - cv::Point(radius, radius);
            if (rng_.chance(0.5)) {
                const cv::Size axes{radius, length(radius / 4.0, radius)};
                const double degrees = rng_.between(0, 180);
                cv::ellipse2Poly(centre, axes, static_cast<int>(degrees), 0, 360, 15, corners);
            }
            cv::fillPoly(part, std::vector{corners}, ink());
        }
    }

    void cable() {
        std::vector<cv::Point> points;
        cv::Point2d at = pointIn(sheet_.size());
        double heading = rng_.angle();
        for (double bend = 0; points.size() < 60; heading += bend) {
            points.emplace_back(at += cv::Point2d(std::cos(heading), std::sin(heading)) * 8);
            bend = 0.9 * bend + rng_.between(-0.08, 0.08);
        }
        const int width = length(2, 8);
        cv::polylines(sheet_, points, false, ink(), width);
    }

    cv::Mat sheet_;
    Rng& rng_;
    std::vector<cv::Scalar> inks_; ///< The first is the paper, and the second is black.
};

} // namespace

std::shared_ptr<const Texture> randomPrint(std::span<const Colour> colours, Rng& rng) {
    Image<Texture::Texel> image(printSide, printSide);
    Printer(image, colours, rng).print();
    return std::make_shared<const Texture>(std::move(image));
}

} // namespace rigsight
