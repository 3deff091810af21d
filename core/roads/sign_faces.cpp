#include "core/roads/sign_faces.h"

#include "core/base/units.h"
#include "core/roads/lettering.h"

#include <map>
#include <mutex>

namespace rigsight {
namespace {

constexpr Rgb8 white{250, 250, 250}, black{18, 18, 20}, red{204, 24, 34}, blue{16, 82, 164},
    yellow{250, 200, 20}, grey{128, 128, 132};

bool isWide(const RoadClass& sign) {
    return sign.size.y() > 2 * sign.size.z();
}

/// Draws a sign's face in coordinates from -1 to 1, with Y up; X runs from -3 to 3 on a wide sign. A
/// left-hand sign is the mirror image of the right-hand one.
class SignPainter {
public:
    explicit SignPainter(const RoadClass& sign)
        : kind_(sign.kind), reach_(isWide(sign) ? 3 : 1), face_{isWide(sign) ? 512 : 256, 256} {
        const double side = kind_.find("left") == std::string::npos && kind_ != "ramp_end" ? 1 : -1;
        toPixels_ = Eigen::Translation2d(face_.width / 2.0, face_.height / 2.0) *
                    Eigen::Scaling(side * face_.width / 2 / reach_, -face_.height / 2.0);
    }

    VectorImage paint() && {
        for (const auto& [prefix, draw] :
             std::initializer_list<std::pair<const char*, void (SignPainter::*)()>>{
                 {"zone", &SignPainter::zone},
                 {"ramp", &SignPainter::ramp},
                 {"priority", &SignPainter::priority},
                 {"yield", &SignPainter::yield},
                 {"stop", &SignPainter::stop},
                 {"oncoming", &SignPainter::oncoming},
                 {"no_overtaking", &SignPainter::noOvertaking},
                 {"turn", &SignPainter::turn},
                 {"pass", &SignPainter::pass},
                 {"sharp_turn", &SignPainter::chevrons},
                 {"zebra", &SignPainter::zebra},
                 {"parking", &SignPainter::parking},
                 {"expressway", &SignPainter::expressway}})
            if (kind_.starts_with(prefix))
                (this->*draw)();
        return std::move(face_);
    }

private:
    void fill(Rgb8 colour, const Outline& polygon) { face_.add(colour, moved(toPixels_, polygon)); }
    void fill(Rgb8 colour, const Outlines& polygons) {
        for (const Outline& polygon : polygons)
            fill(colour, polygon);
    }
    bool ends() const { return kind_.ends_with("_end"); }

    /// Returns a regular polygon whose first corner points up, rotated by `turn` radians.
    static Outline regular(int corners, double radius, double turn = 0, double lift = 0) {
        Outline polygon(corners);
        for (int i = 0; i < corners; ++i)
            polygon[i] = Eigen::Rotation2Dd(turn + 2 * pi * i / corners) * Vec2(0, radius) + Vec2(0, lift);
        return polygon;
    }
    void roundPlate(Rgb8 rim, Rgb8 inside, double radius) {
        fill(white, disc({0, 0}, 1));
        fill(rim, disc({0, 0}, 0.97));
        fill(inside, disc({0, 0}, radius));
    }
    void squarePlate(Rgb8 rim, Rgb8 inside) {
        fill(white, centredRectangle({2 * reach_, 2}));
        fill(rim, centredRectangle({2 * reach_ - 0.08, 1.92}));
        fill(inside, centredRectangle({2 * reach_ - 0.16, 1.84}));
    }
    /// Draws a triangular plate whose top touches the top of the image.
    void triangle(double turn, double lift) {
        fill(white, regular(3, 1.154, turn, lift));
        fill(red, regular(3, 1.1, turn, lift));
        fill(white, regular(3, 0.7, turn, lift));
    }
    void arrow(Rgb8 colour, const Vec2& tail, const Vec2& tip, double width) {
        const Vec2 along = (tip - tail).normalized() * width;
        const Vec2 neck = tip - along * 2.1;
        fill(colour, strokePolyline({tail, neck + along / 4}, width));
        fill(colour, Outline{tip, neck + along.unitOrthogonal() * width * 1.45,
                             neck - along.unitOrthogonal() * width * 1.45});
    }
    void strikeOut(const Outline& within) {
        for (int stripe = -2; stripe <= 2; ++stripe)
            fill(black,
                 sliceOf(within, Vec2(1, -1).normalized(), stripe * 0.08 - 0.02, stripe * 0.08 + 0.02));
    }
    /// Draws a car as seen from the front or the back.
    void car(Rgb8 colour, Rgb8 glass, double x, double size) {
        const Eigen::Affine2d placed = Eigen::Translation2d(x, 0) * Eigen::Scaling(size);
        fill(colour, moved(placed, outlineOf("-1 -0.9 -0.6 -0.9 -0.6 -0.55 0.6 -0.55 0.6 -0.9 1 -0.9 1 0.1 "
                                             "0.85 0.22 0.62 0.85 -0.62 0.85 -0.85 0.22 -1 0.1")));
        fill(glass, moved(placed, Outlines{outlineOf("-0.65 0.22 0.65 0.22 0.5 0.69 -0.5 0.69"),
                                           disc({-0.66, -0.16}, 0.15), disc({0.66, -0.16}, 0.15)}));
    }

    void zone() {
        squarePlate(black, white);
        fill(ends() ? grey : red, disc({0, 0.21}, 0.65));
        fill(white, disc({0, 0.21}, 0.5));
        fill(ends() ? grey : black, lettering(kind_.substr(5, 2), {0, 0.21}, {0.68, 0.54}));
        fill(ends() ? grey : black, lettering("ZONE", {0, -0.68}, {1.1, 0.33}));
        if (ends())
            strikeOut(centredRectangle({1.86, 1.86}));
    }
    void ramp() {
        triangle(0, -0.154);
        fill(black, outlineOf("-0.54 -0.46 0.54 -0.46 0.28 -0.02"));
    }
    void priority() {
        fill(white, regular(4, 1));
        fill(black, regular(4, 0.96));
        fill(white, regular(4, 0.92));
        fill(black, regular(4, 0.63));
        fill(yellow, regular(4, 0.6));
    }
    void yield() { triangle(pi, 0.423); }
    void stop() {
        fill(white, regular(8, 1.082, pi / 8));
        fill(red, regular(8, 1, pi / 8));
        fill(white, lettering("STOP", {0, 0}, {1.56, 0.66}));
    }
    void oncoming() {
        roundPlate(red, white, 0.75);
        arrow(black, {-0.26, 0.52}, {-0.26, -0.58}, 0.16);
        arrow(red, {0.26, -0.52}, {0.26, 0.58}, 0.16);
    }
    void noOvertaking() {
        roundPlate(ends() ? black : red, white, ends() ? 0.92 : 0.75);
        car(ends() ? grey : red, white, -0.34, 0.29);
        car(ends() ? grey : black, white, 0.34, 0.29);
        if (ends())
            strikeOut(disc({0, 0}, 0.93));
    }
    void turn() {
        roundPlate(blue, blue, 0.5);
        Outline bend{{-0.35, -0.68}};
        for (int step = 0; step <= 12; ++step)
            bend.emplace_back(Vec2(0.05, -0.15) + Eigen::Rotation2Dd(-pi / 2 * step / 12) * Vec2(-0.4, 0));
        fill(white, strokePolyline(bend, 0.24));
        arrow(white, {0.04, 0.25}, {0.72, 0.25}, 0.24);
    }
    void pass() {
        roundPlate(blue, blue, 0.5);
        arrow(white, {-0.5, 0.5}, {0.54, -0.54}, 0.28);
    }
    void chevrons() {
        squarePlate(red, red);
        for (int i = 0; i < static_cast<int>(reach_); ++i)
            fill(white, moved(Eigen::Affine2d(Eigen::Translation2d((i - (reach_ - 1) / 2) * 1.8, 0)),
                              outlineOf("-0.75 0.96 -0.05 0.96 0.75 0 -0.05 -0.96 -0.75 -0.96 0.05 0")));
    }
    void zebra() {
        squarePlate(blue, blue);
        fill(white, outlineOf("0 0.84 -0.88 -0.74 0.88 -0.74"));
        for (int stripe = -2; stripe <= 2; ++stripe)
            fill(black, Outline{{stripe * 0.3 - 0.085, -0.69},
                                {stripe * 0.3 + 0.085, -0.69},
                                {stripe * 0.26 + 0.07, -0.55},
                                {stripe * 0.26 - 0.07, -0.55}});
        fill(black, disc({-0.03, 0.36}, 0.085));
        fill(black, strokesOf("-0.01 0.19 0.03 -0.1", 0.16));
        fill(black, strokesOf("0.02 -0.1 -0.13 -0.28 -0.18 -0.48|0.04 -0.1 0.11 -0.31 0.26 -0.47", 0.09));
        fill(black, strokesOf("-0.03 0.2 -0.14 0.04 -0.26 -0.03|0.02 0.2 0.18 0.08 0.22 -0.06", 0.06));
    }
    void parking() {
        squarePlate(blue, blue);
        fill(white, lettering("P", {0.05, 0}, {1, 1.4}, 0.19));
    }
    void expressway() {
        squarePlate(blue, blue);
        car(white, blue, 0, 0.66);
        if (ends())
            fill(red, sliceOf(centredRectangle({1.92, 1.92}), Vec2(1, -1).normalized(), -0.1, 0.1));
    }

    std::string kind_;
    double reach_;
    VectorImage face_;
    Eigen::Affine2d toPixels_;
};

} // namespace

double plateHeightOf(const RoadClass& sign) {
    return isWide(sign) ? sign.size.y() / 3 : sign.size.y();
}

const VectorImage& faceOf(const RoadClass& sign, bool back) {
    static std::mutex mutex;
    static std::map<std::pair<uint16_t, bool>, VectorImage> known;
    const std::scoped_lock lock(mutex);
    if (!known.contains({sign.id, back})) {
        VectorImage face = SignPainter(sign).paint();
        known[{sign.id, false}] = face;
        face.layers.resize(1);
        face.layers.front().colour = {150, 152, 156};
        known[{sign.id, true}] = std::move(face);
    }
    return known.at({sign.id, back});
}

std::string faceFileOf(const RoadClass& sign, bool back) {
    return "textures/sign-" + (back ? "back" : sign.kind) + "-" + faceOf(sign, back).digest().substr(0, 8) +
           ".png";
}

} // namespace rigsight
