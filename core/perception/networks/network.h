#pragma once

#include "core/base/files/files.h"
#include "core/perception/scoring.h"

namespace rigsight {

/// A YOLO-style ONNX network in OpenCV's dnn. Threads may share it.
class Network {
public:
    /// Loads it and tries it once. `side` is for one that does not state its input's size. Throws Failure,
    /// with the reason.
    Network(const fs::path& file, int side);
    ~Network();

    /// Those in the file's own metadata, if any.
    const std::vector<std::string>& classes() const;

    struct Limits {
        double confidence, overlap;
    };
    /// `names` are of its classes in order; any beyond them is called by its number.
    std::vector<Detection> detect(const Image<Rgb8>& image, const std::vector<std::string>& names,
                                  Limits limits) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rigsight
