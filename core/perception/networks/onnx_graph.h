#pragma once

#include <map>
#include <string>
#include <vector>

namespace rigsight {

/// An ONNX network, rewritten in the terms that OpenCV 4.6 can run. That has no arithmetic on shapes, and
/// none between a layer and a table of constants, which every recent YOLO has in its head.
struct PlainGraph {
    struct Input {
        std::string name;
        std::vector<int> shape;
        std::vector<float> values;
    };

    std::string bytes;
    Input image;
    std::string output;        ///< The first.
    std::vector<Input> tables; ///< Constants that have become inputs.
    std::map<std::string, std::string> metadata;
    /// It chose its best boxes itself, with `TopK`, which OpenCV lacks. Its output is now all the boxes, as
    /// corners and scores, and they need no non-maximum suppression.
    bool isEndToEnd = false;
};

/// A size that the network leaves free becomes `side`. Throws Failure, with no file.
PlainGraph plainGraphOf(const std::string& bytes, int side);

} // namespace rigsight
