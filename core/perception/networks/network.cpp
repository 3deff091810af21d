#include "core/perception/networks/network.h"

#include "core/base/text.h"
#include "core/perception/networks/onnx_graph.h"
#include "core/render/matrices.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/format.h>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/dnn.hpp>
#include <opencv2/imgproc.hpp>

#include <mutex>

namespace rigsight {
namespace {

/// Ultralytics stores the class names as a Python dictionary.
std::vector<std::string> classesNamedIn(const std::string& dictionary) try {
    std::vector<std::string> names;
    for (const auto& entry : Yaml::parseValue(dictionary, "names").entries())
        names.push_back(entry.second.text());
    return names;
} catch (const Failure&) {
    return {};
}

/// Extracts the cause from OpenCV's message, which wraps it in file names and its callers' messages.
std::string reasonOf(const cv::Exception& error) {
    std::string reason(trim(replaceAll(replaceAll(error.err, "\n", " "), "> ", "")));
    if (const size_t inner = reason.find("OpenCV("), cause = reason.rfind("error: (");
        inner != std::string::npos && cause != std::string::npos)
        reason =
            reason.substr(0, inner) + reason.substr(std::min(reason.find(") ", cause) + 2, reason.size()));
    return reason.substr(0, 300);
}

/// A row for each candidate: the box, an optional objectness score, and then a score for each class.
struct Candidates {
    cv::Mat_<float> rows;
    int firstClass = 4;
    bool isFinal = false; ///< If true, a row is instead the corners, the score and the class.
};

Candidates candidatesIn(const cv::Mat& output, size_t classes) {
    const int first = output.size[output.dims - 2];
    const int second = output.size[output.dims - 1];
    if (output.total() != static_cast<size_t>(first) * second || output.type() != CV_32F ||
        std::min(first, second) < 5)
        throw Failure({}, "model-unusable",
                      fmt::format("its output is {}, and a YOLO detector's is 1 x (4 + classes) x boxes or 1 "
                                  "x boxes x (5 + classes)",
                                  fmt::join(output.size.p, output.size.p + output.dims, " x ")));
    const auto fits = [&](int length) {
        return classes > 0 && (std::cmp_equal(length, classes + 4) || std::cmp_equal(length, classes + 5));
    };
    const bool inColumns = fits(first) == fits(second) ? first < second : fits(first);
    const cv::Mat plain = output.reshape(1, first);
    Candidates candidates{inColumns ? cv::Mat(plain.t()) : plain};
    const int length = candidates.rows.cols;
    const cv::Mat_<float> last = candidates.rows.col(length - 1);
    candidates.isFinal = !inColumns && length == 6 && first <= 1000 &&
                         std::ranges::all_of(std::vector<float>(last.begin(), last.end()),
                                             [](float value) { return value == std::floor(value); }) &&
                         cv::countNonZero(candidates.rows.col(2) < candidates.rows.col(0)) == 0;
    const bool hasObjectness = fits(length) ? std::cmp_equal(length, classes + 5) : !inColumns && length > 5;
    candidates.firstClass = hasObjectness ? 5 : 4;
    return candidates;
}

/// Does the selection of an end-to-end head. `output` has a column of corners and scores for each box.
/// Returns the best pairs of box and class, as rows of corners, score and class.
Candidates bestOfEndToEnd(const cv::Mat& output, double confidence) {
    constexpr size_t most = 300;
    const cv::Mat_<float> table = output.reshape(1, output.size[output.dims - 2]);
    std::vector<std::array<float, 6>> rows;
    for (int box = 0; box < table.cols; ++box)
        for (int row = 4; row < table.rows; ++row)
            if (table(row, box) >= confidence)
                rows.push_back({table(0, box), table(1, box), table(2, box), table(3, box), table(row, box),
                                static_cast<float>(row - 4)});
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row[4]; });
    rows.resize(std::min(rows.size(), most));
    return {.rows = cv::Mat(static_cast<int>(rows.size()), 6, CV_32F, rows.data()).clone(), .isFinal = true};
}

} // namespace

struct Network::State {
    std::mutex mutex;
    cv::dnn::Net net;
    std::string input, output;
    bool hasExtras = false; ///< Whether masks or keypoints follow the classes.
    bool isEndToEnd = false;
    cv::Size size;
    int channels = 3;
    std::vector<std::string> classes;
};

Network::Network(const fs::path& file, int side) : state_(std::make_unique<State>()) {
    const std::string bytes = readFile(file);
    const auto refuse = [&](const std::string& reason) {
        throw Failure({file.string()}, "model-unusable", "the model cannot be used: " + reason);
    };
    if (bytes.starts_with("PK") || bytes.starts_with("\x80"))
        refuse("it holds PyTorch's weights; export them, as with 'yolo export format=onnx'");
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    try {
        PlainGraph graph = plainGraphOf(bytes, side);
        state_->classes = classesNamedIn(graph.metadata["names"]);
        state_->input = graph.image.name;
        state_->output = graph.output;
        state_->isEndToEnd = graph.isEndToEnd;
        state_->hasExtras = !state_->classes.empty() &&
                            (graph.metadata["task"] == "segment" || graph.metadata["task"] == "pose");
        state_->channels = graph.image.shape[1];
        state_->size = {graph.image.shape[3], graph.image.shape[2]};
        state_->net = cv::dnn::readNetFromONNX(graph.bytes.data(), graph.bytes.size());
        state_->net.enableFusion(
            false); // OpenCV 4.6 drops a scale that it fuses with a matrix product, as in attention
        for (PlainGraph::Input& table : graph.tables)
            state_->net.setInput(cv::Mat(table.shape, CV_32F, table.values.data()).clone(), table.name);
        detect({8, 8, {0, 0, 0}}, state_->classes, {1, 1});
    } catch (const cv::Exception& error) {
        refuse(fmt::format("OpenCV {} says: {}", CV_VERSION, reasonOf(error)));
    } catch (const Failure& failure) {
        refuse(failure.diagnostic().message);
    }
}

Network::~Network() = default;

const std::vector<std::string>& Network::classes() const {
    return state_->classes;
}

std::vector<Detection> Network::detect(const Image<Rgb8>& image, const std::vector<std::string>& names,
                                       Limits limits) const {
    // Letterbox the image as in training: scaled to fit, and centred on grey.
    const cv::Size size = state_->size;
    const double scale = std::min(1.0 * size.width / image.width(), 1.0 * size.height / image.height());
    const cv::Size fitted(std::max(1, cvRound(image.width() * scale)),
                          std::max(1, cvRound(image.height() * scale)));
    const cv::Point corner((size.width - fitted.width) / 2, (size.height - fitted.height) / 2);
    cv::Mat input(size, CV_8UC3, cv::Scalar::all(114));
    cv::Mat inside = input(cv::Rect(corner, fitted));
    cv::resize(matrixOf(image, CV_8UC3), inside, fitted);
    if (state_->channels == 1)
        cv::cvtColor(input, input, cv::COLOR_RGB2GRAY);
    const std::scoped_lock lock(state_->mutex);
    state_->net.setInput(cv::dnn::blobFromImage(input, 1 / 255.0), state_->input);
    cv::Mat output = state_->net.forward(state_->output);
    if (const auto kept = static_cast<int>(state_->classes.size()) + 4;
        state_->hasExtras && output.dims == 3 && output.size[1] > kept)
        output = output.reshape(1, output.size[1]).rowRange(0, kept);
    const auto [rows, firstClass, isFinal] =
        state_->isEndToEnd
            ? bestOfEndToEnd(output, limits.confidence)
            : candidatesIn(output, state_->classes.empty() ? names.size() : state_->classes.size());

    std::map<size_t, std::pair<std::vector<cv::Rect2d>, std::vector<float>>> byClass;
    for (int i = 0; i < rows.rows; ++i) {
        const float* row = rows[i];
        const float* best = std::max_element(row + firstClass, row + rows.cols);
        const float score = isFinal ? row[4] : *best * (firstClass == 5 ? row[4] : 1);
        if (!(score >= limits.confidence) || !cv::checkRange(rows.row(i)))
            continue;
        auto& [boxes, scores] = byClass[isFinal ? static_cast<size_t>(std::abs(row[5]))
                                                : static_cast<size_t>(best - row - firstClass)];
        boxes.push_back(isFinal ? cv::Rect2d(cv::Point2d(row[0], row[1]), cv::Point2d(row[2], row[3]))
                                : cv::Rect2d(row[0] - row[2] / 2, row[1] - row[3] / 2, row[2], row[3]));
        scores.push_back(score);
    }
    std::vector<Detection> detections;
    const auto inImage = [&](cv::Point2d point) -> Vec2 {
        return (Vec2(point.x - corner.x, point.y - corner.y) / scale)
            .cwiseMax(0)
            .cwiseMin(Vec2(image.width(), image.height()));
    };
    for (const auto& [index, found] : byClass) {
        std::vector<int> kept;
        cv::dnn::NMSBoxes(found.first, found.second, 0,
                          state_->isEndToEnd ? 1 : static_cast<float>(limits.overlap), kept, 1, 3000);
        for (const int i : kept)
            if (const Eigen::AlignedBox2d box(inImage(found.first[i].tl()), inImage(found.first[i].br()));
                box.sizes().minCoeff() > 0)
                detections.push_back(
                    {index < names.size() ? names[index] : std::to_string(index), box, found.second[i]});
    }
    return detections;
}

} // namespace rigsight
