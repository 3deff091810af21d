// A sensor that reports its own pose in the world, with noise, and the distance to whatever is ahead.

#include <rigsight/plugin.h>

#include <array>

namespace {

const std::array<RigsightParam, 2> params{{
    {"noise", "Noise", RIGSIGHT_NUMBER, "m", "0", 0, 10, "The standard deviation of each coordinate."},
    {"reach", "Reach", RIGSIGHT_NUMBER, "m", "30", 0.01, 1000, "Anything farther ahead reads +inf."},
}};

const char* measure(const RigsightCapture* capture) {
    std::array<double, 3> position{};
    for (size_t axis = 0; axis < position.size(); ++axis)
        position[axis] =
            capture->position[axis] + capture->number(capture, "noise") * capture->gaussian(capture);
    // These two names together are published as a PoseStamped.
    capture->give_numbers(capture, "position", position.data(), position.size());
    capture->give_numbers(capture, "orientation", capture->orientation, 4);

    const std::array<double, 3> ahead{1, 0, 0};
    double range = 0;
    capture->cast(capture, ahead.data(), 1, 0, capture->number(capture, "reach"), &range);
    capture->give_numbers(capture, "range", &range, 1);
    return nullptr;
}

} // namespace

const RigsightPlugin* rigsight_plugin() {
    static const RigsightSensor sensor{"template_name", "Template title", params.data(), params.size(),
                                       measure};
    static const RigsightPlugin plugin{RIGSIGHT_PLUGIN_VERSION, &sensor, 1};
    return &plugin;
}
