#include "app/arguments/pattern_arguments.h"

#include "app/arguments/quantity_options.h"
#include "core/base/diagnostic.h"

#include <fmt/core.h>

namespace rigsight {

std::vector<Option> PatternArguments::after(std::vector<Option> own, const PatternSpec& usual) {
    usual_ = usual;
    own.insert(
        own.end(),
        {{"--id", "N", &id_,
          fmt::format("The marker's id, or the first of a cube or a ChArUco board. Default: {}", usual.id)},
         {"--size", "METRES", &size_,
          fmt::format("The side of its black square, or of a board's square. Default: {}", usual.size)},
         {"--dictionary", "D", &dictionary_, "As in 4x4_50 or apriltag_36h11. Default: " + usual.dictionary},
         {"--squares", "WxH", &squares_,
          fmt::format("Of a board. Default: {}x{}", usual.squares.x(), usual.squares.y())}});
    return own;
}

PatternSpec PatternArguments::specOf(const std::string& kind) const {
    PatternSpec spec = usual_;
    spec.kind = kind;
    spec.dictionary = dictionary_.empty() ? spec.dictionary : dictionary_;
    spec.size = size_.empty() ? spec.size : quantityOf("--size", size_, Unit::Metre, 1e-3, 100);
    const double id = id_.empty() ? spec.id : quantityOf("--id", id_, Unit::None, 0, 1e6);
    const Vec2 squares =
        squares_.empty() ? spec.squares.cast<double>() : pairOf("--squares", squares_, Unit::None, 1, 1000);
    spec.id = static_cast<int>(id);
    spec.squares = squares.cast<int>();
    if (spec.id != id || spec.squares.cast<double>() != squares)
        throw UsageError{"--id and --squares take whole numbers"};
    if (!squares_.empty() && kind != "chessboard" && kind != "charuco")
        throw UsageError{"--squares goes only with a board"};
    try {
        patternOf(spec);
    } catch (const Failure& failure) {
        throw UsageError{failure.diagnostic().message};
    }
    return spec;
}

} // namespace rigsight
