#include "app/arguments/real_arguments.h"

#include "app/arguments/quantity_options.h"

namespace rigsight {

std::vector<Option> RealArguments::after(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"--stream", "NAME", &streams_, "Only this topic or sequence of files; repeatable. Default: all"},
         {"--kind", "K", &kind_, "What the recording holds; by default guessed. One of", false,
          modalityNames()},
         {"--scale", "X", &scale_,
          "The metres or kelvin in one count of a 16-bit image. Default: 0.001 m, or 0.01 K"}});
    return own;
}

RealOptions RealArguments::options() const {
    RealOptions options{.streams = streams_,
                        .unitsPerCount =
                            scale_.empty() ? 0 : quantityOf("--scale", scale_, Unit::None, 1e-6, 100)};
    if (const std::vector<std::string> names = modalityNames(); !kind_.empty())
        options.kind = static_cast<Modality>(std::ranges::find(names, kind_) - names.begin());
    return options;
}

} // namespace rigsight
