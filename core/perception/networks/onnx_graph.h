#pragma once

// Rewrites an ONNX network so that OpenCV 4.6 can run it. That version has no arithmetic on shapes, and none
// between a layer and a constant tensor, which every recent YOLO has in its head.

#include <map>
#include <string>
#include <vector>

namespace rigsight {

/// The rewritten network, and what is needed to run it.
struct PlainGraph {
    struct Input {
        std::string name;
        std::vector<int> shape;
        std::vector<float> values;
    };

    std::string bytes;
    Input image;
    std::string output;        ///< The name of the first output.
    std::vector<Input> tables; ///< Constants that have become inputs.
    std::map<std::string, std::string> metadata;
    /// Whether the network selected its best boxes with `TopK`, which OpenCV lacks. Its output is then all
    /// the boxes, as corners and scores, and they need no non-maximum suppression.
    bool isEndToEnd = false;
};

/// An input size that the network leaves dynamic becomes `side` pixels. Throws Failure, without a file name.
PlainGraph plainGraphOf(const std::string& bytes, int side);

} // namespace rigsight
