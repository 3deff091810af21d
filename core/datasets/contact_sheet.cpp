#include "core/datasets/contact_sheet.h"

#include "core/sensors/display/false_colour.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {

// Boxes are drawn after downscaling, so that their labels stay legible.
void ContactSheet::add(BoxesReading tile) {
    constexpr double longestSide = 360;
    const SharedImage<Rgb8> full = falseColour(tile.image).image;
    const double scale = longestSide / std::max(full->width(), full->height());
    Image<Rgb8> small(std::max(1, cvRound(full->width() * scale)),
                      std::max(1, cvRound(full->height() * scale)));
    cv::Mat target(small.height(), small.width(), CV_8UC3, small.data());
    cv::resize(cv::Mat(full->height(), full->width(), CV_8UC3, const_cast<Rgb8*>(full->data())), target,
               target.size(), 0, 0, cv::INTER_AREA);
    tile.image = {.pixels = share(std::move(small))};
    for (Box& box : tile.boxes) {
        box.pixels = {box.pixels.min() * scale, box.pixels.max() * scale};
        box.solid.reset();
        if (box.groundPoint)
            *box.groundPoint *= scale;
    }
    tiles_.push_back(drawBoxes(tile));
}

SharedImage<Rgb8> ContactSheet::image() const {
    if (tiles_.empty())
        return nullptr;
    constexpr int gap = 4;
    const auto count = static_cast<int>(tiles_.size());
    const int columns = cvCeil(std::sqrt(count));
    const int width = std::ranges::max_element(tiles_, {}, &Image<Rgb8>::width)->width() + gap;
    const int height = std::ranges::max_element(tiles_, {}, &Image<Rgb8>::height)->height() + gap;
    Image<Rgb8> sheet(columns * width - gap, (count + columns - 1) / columns * height - gap, {18, 20, 26});
    for (int i = 0; i < count; ++i)
        for (int y = 0; y < tiles_[i].height(); ++y)
            std::copy_n(&tiles_[i].at(0, y), tiles_[i].width(),
                        &sheet.at(i % columns * width, i / columns * height + y));
    return share(std::move(sheet));
}

} // namespace rigsight
