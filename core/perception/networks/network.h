#pragma once

// Runs a YOLO-style ONNX object detector with OpenCV's dnn module.

#include "core/base/files/files.h"
#include "core/perception/scoring.h"

namespace rigsight {

/// A loaded network. Thread-safe.
class Network {
public:
    /// Loads the network and runs it once as a test. `side` is the input size in pixels, for a network that
    /// does not state one. Throws Failure, with the reason.
    Network(const fs::path& file, int side);
    ~Network();

    /// The class names in the file's metadata; empty if it has none.
    const std::vector<std::string>& classes() const;

    /// The least score to keep, and the IoU threshold of non-maximum suppression.
    struct Limits {
        double confidence, overlap;
    };
    /// `names` lists the classes in order. A class beyond the list is named by its number.
    std::vector<Detection> detect(const Image<Rgb8>& image, const std::vector<std::string>& names,
                                  Limits limits) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rigsight
