// The files that `rigsight render` writes, against what Gazebo publishes for the same worlds. D1 to D23 are
// the deviations that tests/data/reference/README.md lists.
#pragma once

#include "core/base/geometry.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "tests/support/program.h"

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {

using Rows = std::vector<std::vector<double>>;

class ReferenceCase : public testing::Test {
protected:
    /// With a `target`, as that Gazebo would.
    void render(const std::string& name, const std::string& target = "") {
        gazebo_ = projectFolder() / "tests/data/reference" / name;
        std::vector<std::string> arguments{"render", gazebo_ / "world.sdf", "--out", "."};
        if (!target.empty())
            arguments.insert(arguments.end(), {"--as", target});
        const Outcome outcome = runRigsight(ours_, arguments);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    /// Ours, then Gazebo's.
    std::pair<cv::Mat, cv::Mat> images(const std::string& file) const {
        std::pair pair{cv::imread(ours_ / file, cv::IMREAD_UNCHANGED),
                       cv::imread(gazebo_ / file, cv::IMREAD_UNCHANGED)};
        if (pair.first.empty() || pair.first.size() != pair.second.size() ||
            pair.first.type() != pair.second.type())
            throw std::runtime_error(file + " is missing, or differs in size or type");
        return pair;
    }

    static Rows rowsOf(const fs::path& file) {
        const std::string text = readFile(file);
        Rows rows;
        for (const std::string_view line : splitWords(std::string_view(text).substr(
                 file.string().find("_ranges") == std::string::npos ? text.find('\n') : 0))) {
            rows.emplace_back();
            for (const std::string_view cell : split(line, ','))
                rows.back().push_back(parseNumber(cell).value_or(NAN));
        }
        return rows;
    }
    Rows ourRows(const std::string& file) const { return rowsOf(ours_ / file); }
    Rows theirRows(const std::string& file) const { return rowsOf(gazebo_ / file); }
    /// Ours, then Gazebo's.
    std::pair<std::vector<double>, std::vector<double>> infos(const std::string& sensor,
                                                              const char* field) const {
        const std::string file = sensor + "_camera_info.json";
        return {nlohmann::json::parse(ourFile(file))[field], nlohmann::json::parse(theirFile(file))[field]};
    }
    void expectCameraInfo(const std::string& sensor) const {
        for (const char* field : {"K", "P", "D"}) {
            const auto [ours, theirs] = infos(sensor, field);
            EXPECT_THAT(ours, testing::Pointwise(testing::DoubleNear(1e-3), theirs))
                << sensor << " " << field;
        }
    }
    cv::Mat theirImage(const std::string& file) const {
        return cv::imread(gazebo_ / file, cv::IMREAD_UNCHANGED);
    }

    std::string ourFile(const std::string& file) const { return ours_.read(file); }
    std::string theirFile(const std::string& file) const { return readFile(gazebo_ / file); }

    static double shareOf(const cv::Mat& mask) {
        return cv::countNonZero(mask) / static_cast<double>(mask.total());
    }

    /// Gazebo ends depth at a range, not at a depth (D3), so what lies beyond that range reads +inf there.
    void expectDepth(const std::string& sensor, double far) const {
        auto [ours, theirs] = images(sensor + "_depth.tiff");
        const auto k =
            nlohmann::json::parse(theirFile(sensor + "_camera_info.json"))["K"].get<std::vector<double>>();
        int close = 0;
        for (int y = 0; y < ours.rows; ++y) {
            for (int x = 0; x < ours.cols; ++x) {
                const float depth = ours.at<float>(y, x);
                const float expected = theirs.at<float>(y, x);
                const double range = depth * Vec3((x + 0.5 - k[2]) / k[0], (y + 0.5 - k[5]) / k[4], 1).norm();
                close += depth == expected || std::abs(depth - expected) <= 0.01 ||
                                 (expected == INFINITY && range > far && depth <= far)
                             ? 1
                             : 0;
            }
        }
        EXPECT_GE(close / static_cast<double>(ours.total()), 0.99) << sensor;
    }

    void expectLabels(const std::string& file) const {
        const auto [ours, theirs] = images(file);
        cv::Mat equal;
        cv::inRange(ours, theirs, theirs, equal);
        EXPECT_GE(shareOf(equal), 0.995) << file;
    }

    void expectColour(const std::string& file) const {
        const auto [ours, theirs] = images(file);
        EXPECT_LT(cv::norm(ours, theirs, cv::NORM_L1) / static_cast<double>(ours.total() * ours.channels()),
                  6)
            << file;
    }

    /// `toEdges` is added to Gazebo's upper bounds. Labels in `flat` must match to `flatTolerance`.
    static void expectBoxes(const Rows& ours, const Rows& theirs, double toEdges,
                            const std::set<double>& flat, double flatTolerance) {
        ASSERT_EQ(ours.size(), theirs.size());
        for (size_t row = 0; row < ours.size(); ++row) {
            ASSERT_EQ(ours[row][0], theirs[row][0]);
            for (size_t i = 1; i <= 4; ++i)
                EXPECT_NEAR(ours[row][i], theirs[row][i] + (i > 2 ? toEdges : 0),
                            flat.contains(ours[row][0]) ? flatTolerance : 1.5)
                    << "label " << ours[row][0];
        }
    }

private:
    Scratch ours_;
    fs::path gazebo_;
};

} // namespace rigsight
