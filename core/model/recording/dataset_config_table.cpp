#include "core/model/recording/dataset_config_table.h"

#include <algorithm>
#include <map>

namespace rigsight {
namespace {

using enum ConfigKey::Type;

ConfigKey shareKey(std::string initial, std::string help) {
    return {"share", "Share", Number, std::move(initial), std::move(help), Unit::None, 0, 1};
}

ConfigKey angleKey(std::string name, std::string label, std::string initial, std::string help, double limit) {
    return {std::move(name),     std::move(label),  Range, std::move(initial), std::move(help), Unit::Radian,
            -limit * (1 + 1e-5), limit * (1 + 1e-5)};
}

ConfigKey lengthsKey(std::string name, std::string label, size_t count, std::string help, double min) {
    return {
        std::move(name), std::move(label), Numbers, "", std::move(help), Unit::Metre, min, 1e7, {}, count};
}

/// The first choice is the default.
ConfigKey choiceKey(std::string name, std::string label, const std::vector<std::string>& choices,
                    std::string help) {
    return {std::move(name), std::move(label), Choice, choices[0], std::move(help), Unit::None, 0, 1e6,
            choices};
}

ConfigSection recordSection() {
    return {
        "record",
        "Recording",
        "What to record.",
        {{"sensors", "Sensors", Names, "",
          "The sensors to record. By default, all that the formats can hold."},
         {"formats", "Formats", Names, "[coco]",
          "The formats to write. Each goes into a folder of its name."},
         {"frames", "Frames", Whole, "", "The number of frames from each camera.", Unit::None, 1,
          maxRecordedFrames},
         {"seconds", "Seconds", Number, "", "The simulated time to record, in place of a number of frames.",
          Unit::Second, 1e-6, 1e6},
         {"rates", "Rates", NumberByName, "",
          "The rates of single sensors, in place of their own, as in {front_color: 5}.", Unit::Hertz, 1e-3,
          1e5},
         {"max_rate", "Camera and lidar limit", Number, "",
          "A faster camera or lidar keeps only every second frame, or third, and so on. By default there is "
          "no limit.",
          Unit::Hertz, 1e-3, 1e5},
         {"every", "Every Nth frame", Whole, "",
          "Each camera and lidar keeps one frame in this many. By default it keeps all.", Unit::None, 1, 1e6},
         choiceKey("clouds", "Point clouds", {"all", "lidar"},
                   "With lidar, depth cameras give only their images, which take a tenth of the room."),
         {"seed", "Seed", Whole, "0", "The seed of the noise and the randomisers.", Unit::None, 0, 0x1p64},
         {"splits",
          "Splits",
          NumberByName,
          "",
          "The shares of train, val and test, as in {train: 8, val: 1, test: 1}.",
          Unit::None,
          0,
          1e6,
          {"train", "val", "test"}},
         choiceKey("images", "Images", {"png", "jpeg"},
                   "The file type of 8-bit images, in the formats that allow both."),
         {"jpeg_quality", "JPEG quality", Whole, "92", "From 1 to 100.", Unit::None, 1, 100},
         choiceKey("boxes", "Boxes", {"visible", "whole"},
                   "Whether a 2D box encloses an object's visible pixels, or its hidden parts too."),
         {"min_box", "Smallest box", Number, "0",
          "An object whose box has a shorter side gets no annotation.", Unit::Pixel},
         {"min_visible", "Minimum visibility", Number, "0",
          "An object with a smaller visible fraction gets no annotation.", Unit::None, 0, 1},
         choiceKey("missing", "Missing files", {"refuse", "allow"},
                   "Whether to record a scene that lacks a mesh, a texture or an include. The manifest lists "
                   "them."),
         choiceKey("ros", "ROS 2 release", {"auto", "humble", "jazzy"},
                   "The ROS 2 release whose messages an MCAP has. Auto follows the file's target.")}};
}

std::vector<ConfigSection> renderSections() {
    const ConfigKey intensity{"intensity", "Intensity", Number, "1", "A factor on its light.",
                              Unit::None,  0,           1e6};
    return {{"render/photo",
             "Photo quality",
             "Path traces the colour images, with reflections, glass and indirect light.",
             {{"samples", "Samples", Whole, "",
               "The paths for each pixel. By default 32, or 256 without denoising.", Unit::None, 1, 1e6},
              choiceKey("denoise", "Denoise", {"on", "off"},
                        "Whether to use Open Image Denoise, where it is installed."),
              {"clamp", "Brightest indirect light", Number, "10",
               "A limit that keeps out fireflies, where 1 is white. With 0 there is none, and caustics are "
               "not blurred.",
               Unit::None, 0, 1e6}}},
            {"render/environment",
             "HDR environment",
             "Lights a photo with a panorama, in place of the world's ambient and directional lights.",
             {{"file",
               "File",
               Folder,
               "",
               "An equirectangular .hdr or .exr image. Its middle lies along +X.",
               Unit::None,
               0,
               0,
               {"*.hdr", "*.exr"}},
              {"rotation", "Rotation", Number, "0", "About the vertical axis, counter-clockwise.",
               Unit::Radian, -2 * pi - 1e-4, 2 * pi + 1e-4},
              intensity}},
            {"render/daylight",
             "Sun and sky",
             "Lights a photo with a clear day at an equinox, in place of the world's ambient and directional "
             "lights.",
             {{"hour", "Time of day", Number, "14",
               "The solar time in hours. The sun rises at 6 along +X, and sets at 18.", Unit::None, 0, 24},
              {"latitude", "Latitude", Number, "45deg", "In the north, the sun is towards -Y at noon.",
               Unit::Radian, -pi / 2 - 1e-4, pi / 2 + 1e-4},
              intensity}}};
}

ConfigSection viewpointSection() {
    return {
        "randomise/viewpoint",
        "Viewpoint",
        "Moves the model that carries the first recorded camera.",
        {choiceKey("shape", "Shape", {"shell", "box"},
                   "The camera is on a shell around what it looks at, or anywhere in a box."),
         {"target", "Target", Name, "",
          "A model to look at, or 'objects' for a labelled one, chosen anew each frame."},
         lengthsKey("look_at", "Look at", 3,
                    "A point, when there is no target. By default the middle of the labelled objects.", -1e7),
         {"distance", "Distance", Range, "",
          "The radius of the shell. By default the subject about fills the image.", Unit::Metre, 1e-4},
         {"object_size", "Object size", Range, "",
          "Where there is no distance, a typical object's length as a fraction of the image's width.",
          Unit::None, 1e-3, 2},
         angleKey("elevation", "Elevation", "[20deg, 80deg]",
                  "The camera's angle on the shell above the horizontal.", pi / 2),
         angleKey("azimuth", "Azimuth", "[-180deg, 180deg]", "The camera's angle on the shell from +X.",
                  2 * pi),
         lengthsKey("min", "Box from", 3, "The box's lowest corner. Giving it makes the shape a box.", -1e7),
         lengthsKey("max", "Box to", 3, "The box's highest corner.", -1e7),
         angleKey("roll", "Roll", "[-10deg, 10deg]", "The camera's rotation about its optical axis.", pi),
         {"wander", "Aim jitter", Number, "5deg", "The largest random error of the aim, in each direction.",
          Unit::Radian, 0, pi + 1e-4}}};
}

ConfigSection scatterSection() {
    return {
        "randomise/scatter",
        "Scatter",
        "Takes models from their places, and lays copies of them on a surface, clear of each other and of "
        "what stands there at time 0.",
        {{"models", "Models", Names, "", "By default, all that are labelled and are not the surface."},
         {"count", "Count", WholeRange, "[3, 8]",
          "The number of objects in each frame. One that finds no room is left out.", Unit::None, 0, 2000},
         {"surface", "Surface", Name, "",
          "The model whose top they lie on. By default, the level plane through the centre."},
         lengthsKey("centre", "Centre", 3,
                    "The centre of the area. By default it is the surface's centre. With no surface it is in "
                    "front of the camera, or at the origin if the viewpoint is random.",
                    -1e7),
         lengthsKey("area", "Area", 2,
                    "The area's size along X and Y. By default it is large enough for the objects, within "
                    "the surface.",
                    1e-4),
         {"spread", "Spread", Number, "1",
          "A factor on the default area's sides. Below 1, the objects crowd together.", Unit::None, 0.1, 10},
         choiceKey(
             "pose", "Pose", {"resting", "upright", "any", "mixed"},
             "Resting puts an object in a stable pose, and favours low and wide ones. Upright keeps its "
             "orientation in the world. Any is a random orientation. Mixed is 60% upright, 32% resting and "
             "8% any."),
         {"piles", "Piles", Number, "0",
          "The fraction of the frames in which everything is dropped into a heap, on a level floor.",
          Unit::None, 0, 1},
         {"airborne", "In the air", Number, "0",
          "The fraction of the frames in which everything floats at random heights.", Unit::None, 0, 1},
         choiceKey("container", "Container", {"none", "bin", "shelf"},
                   "Walls around the area. A shelf has a board above, and is open towards -X."),
         {"gap", "Gap", Number, "0", "The minimum distance between two objects.", Unit::Metre},
         choiceKey("balance", "Balance", {"classes", "models"},
                   "Whether each class or each model comes equally often."),
         {"weights", "Weights", NumberByName, "",
          "Makes classes more or less frequent, as in {bolt: 3, nut: 0.5}."}}};
}

std::vector<ConfigSection> lookSections() {
    return {
        {"randomise/colours",
         "Colours",
         "Gives models a plain random colour or material.",
         {{"models", "Models", Names, "", "By default, all that are labelled."},
          choiceKey("material", "Material", {"paint", "plastic", "steel", "aluminium", "mixed"},
                    "Paint is any colour. Plastic is mostly black, grey or white. Mixed is any of the four."),
          shareKey("1", "The probability that a model is changed.")}},
        {"randomise/gloss",
         "Gloss",
         "Varies the highlights on labelled models, and keeps their colours.",
         {{"specular", "Specular", Range, "[0, 1]", "The strength of the highlights.", Unit::None, 0, 1},
          {"roughness", "Roughness", Range, "[0.2, 0.8]", "The width of the highlights.", Unit::None, 0, 1}}},
        {"randomise/tint",
         "Tint",
         "Shifts each labelled model's colours a little, for meshes whose colours are only roughly the real "
         "ones.",
         {{"brightness", "Brightness", Range, "[0.6, 1.6]",
           "A factor on all three channels, in linear light.", Unit::None, 0.01, 10},
          {"channels", "Channels", Range, "[0.85, 1.18]", "A further factor on each of red, green and blue.",
           Unit::None, 0.01, 10}}},
        {"randomise/textures",
         "Textures",
         "Covers models with photos or patterns, whether or not they have texture coordinates.",
         {{"folder", "Folder", Folder, "",
           "A folder of photos. With neither folder, patterns are generated."},
          {"pbr", "PBR textures", Folder, "",
           "A folder of materials. Each has an albedo map, named like oak_albedo.png, oak_basecolor.png or "
           "oak_diff.png. "
           "It may also have oak_normal.png, oak_roughness.png and oak_metalness.png."},
          {"models", "Models", Names, "", "By default, the scenery and the distractors."},
          shareKey("1", "The probability that a model is changed."),
          {"prints", "Prints", Number, "0",
           "The probability of a generated print, with text, codes and cables, in place of a photo or a "
           "pattern.",
           Unit::None, 0, 1},
          {"size", "Size", Range, "", "The width of one photo on the model. By default, to suit the objects.",
           Unit::Metre, 1e-4}}},
        {"randomise/backdrops",
         "Backdrops",
         "Puts a photo in the place of the sky and the scenery, with the objects' shadows on it. Depth and "
         "thermal images still see the scenery.",
         {{"folder", "Folder", Folder, "", "A folder of photos."},
          {"models", "Replaces", Names, "", "By default, all the scenery."},
          shareKey("1", "The fraction of the frames that are affected.")}},
        {"randomise/room",
         "Room",
         "Puts walls and furniture around the scatter and the camera, in frames that have no backdrop. A "
         "photo that is lit by a panorama or by daylight gets no walls.",
         {{"furniture", "Furniture", WholeRange, "[2, 10]",
           "The number of tables, shelves and cabinets. None blocks the view.", Unit::None, 0, 100},
          shareKey("1", "The fraction of the frames that are affected.")}},
        {"randomise/lights",
         "Lights",
         "Replaces the world's lights with distant ones.",
         {{"folder", "HDR maps", Folder, "",
           "A folder of .hdr and .exr panoramas. One lights each frame, with its own colours and directions. "
           "Outside photo quality, lights and ambient light approximate it."},
          {"count", "Count", WholeRange, "[1, 3]", "The number in each frame.", Unit::None, 0, 16},
          {"intensity", "Intensity", Range, "[0.6, 1.4]",
           "The intensity of all the lights together, where 1 is Gazebo's sun.", Unit::None, 0, 100},
          angleKey("elevation", "Elevation", "[25deg, 85deg]", "A light's angle above the horizontal.",
                   pi / 2),
          {"colour", "Colour", Range, "[4200, 8000]", "The colour temperature; 6500 K is white.",
           Unit::Kelvin, 1500, 20000},
          {"tint", "Tint", Range, "1", "A factor on the green, which lamps and LEDs have more or less of.",
           Unit::None, 0.5, 2},
          {"ambient", "Ambient", Range, "[0.6, 1.6]", "The intensity of the ambient light.", Unit::None, 0,
           100}}},
    };
}

std::vector<ConfigSection> conditionSections() {
    return {
        {"randomise/joints",
         "Joints",
         "Sets joints to random positions.",
         {{"names", "Joints", Names, "", "By default, all that move, unless ranges are given."},
          {"travel", "Travel", Number, "1", "The fraction of each joint's range that is used, about zero.",
           Unit::None, 0, 1},
          {"ranges", "Ranges", RangeByName, "", "For some joints, as in {pan: [-30deg, 30deg]}.", Unit::None,
           -1e6}}},
        {"randomise/temperatures",
         "Temperatures",
         "Varies what thermal cameras see.",
         {{"air", "Air", Range, "[5C, 28C]",
           "The temperature of the air, and of everything that has none of its own.", Unit::Kelvin, 150},
          {"shift", "Shift", Number, "3",
           "The largest change, in kelvin, to a model that has a temperature of its own."},
          {"objects", "Objects", Range, "",
           "The temperature of the labelled models that have none of their own.", Unit::Kelvin, 150}}},
        {"randomise/lens",
         "Lens",
         "Varies every camera's lens alike. The camera info follows.",
         {{"zoom", "Zoom", Range, "[0.85, 1.15]", "A factor for the focal length.", Unit::None, 0.1, 10},
          {"centre", "Centre", Number, "0", "The largest shift of the principal point, in each direction.",
           Unit::Pixel, 0, 1e4},
          {"k1", "Distortion", Range, "0", "Added to the lens's own k1.", Unit::None, -1, 1}}},
        {"randomise/noise",
         "Noise",
         "Varies the colour cameras' noise and exposure.",
         {{"stddev", "Noise", Range, "[0, 0.015]",
           "The standard deviation, in place of the camera's own. 1 is the step from black to white.",
           Unit::None, 0, 1},
          {"exposure", "Exposure", Range, "[-0.4, 0.4]",
           "The stops that are added to the camera's own exposure.", Unit::None, -10, 10},
          {"vignetting", "Vignetting", Range, "[0, 0.3]",
           "The fraction of light lost in the corners, added to the camera's own.", Unit::None, 0, 1}}},
        {"randomise/response",
         "Camera response",
         "Varies the colour cameras' image pipeline, in place of their own.",
         {{"blur", "Blur", Range, "[0.3, 1.3]", "The standard deviation of the lens blur.", Unit::Pixel, 0,
           100},
          {"chromatic_aberration", "Chromatic aberration", Range, "[0, 1]",
           "How far red lies outside blue in the corners.", Unit::Pixel, -100, 100},
          {"glare", "Glare", Range, "[0, 0.08]", "The fraction of light that the lens scatters.", Unit::None,
           0, 1},
          {"colour_temperature", "White balance", Range, "[5500, 7500]",
           "The colour temperature that is made white.", Unit::Kelvin, 1500, 20000},
          {"contrast", "Contrast", Number, "0.5",
           "The fraction of the frames that get an S-curve. The others get a soft tone curve.", Unit::None, 0,
           1},
          {"brightness", "Brightness", Range, "",
           "The mean linear brightness that automatic exposure aims at. By default there is none.",
           Unit::None, 0.001, 0.9},
          {"sharpening", "Sharpening", Range, "[0, 1]", "The amount of an unsharp mask.", Unit::None, 0, 10},
          {"jpeg_quality", "JPEG quality", WholeRange, "[50, 100]", "Of the camera's own compression.",
           Unit::None, 1, 100}}},
        {"randomise/empty",
         "Empty frames",
         "Leaves out all that is labelled, so that a model learns to find nothing.",
         {shareKey("0.05", "The fraction of the frames that are affected.")}},
    };
}

std::vector<ConfigSection> detectorSections() {
    return {
        {"detect/markers",
         "Marker settings",
         "Finds markers in the colour images. In a world that has markers, it is on without being asked.",
         {{"dictionary", "Dictionary", Name, "auto",
           "As in aruco_original, 4x4_50, apriltag_36h11 or chessboard_9x6, which counts squares. 'auto' is "
           "what the world has, and 'none' turns it off."},
          {"size", "Size", Number, "",
           "The black square's side, or a chessboard's square. By default each marker's true one, or 0.05 m.",
           Unit::Metre, 1e-4, 1e3},
          {"ids", "Only ids", Names, "", "By default, all."},
          {"sizes", "Own sizes", NumberByName, "",
           "For single markers, as in {582: 34mm}. With no size for all, only these are sought.", Unit::Metre,
           1e-4, 1e3},
          {"frame", "Reference", Name, "",
           "The frame of the poses: world, a link, a model, a camera or another marker. By default each "
           "camera's optical frame."},
          {"prefix", "Prefix", Name, "aruco", "The start of each marker's frame name, as in aruco_100."},
          {"offsets",
           "Offsets",
           RangeByName,
           "",
           "From a marker to its object's centre, along the marker's axes, as in {582: [0, 0, -25mm]}.",
           Unit::Metre,
           -1e6,
           1e6,
           {},
           3}}},
        {"detect/hot_spots",
         "Hot spots",
         "Finds patches of a thermal image that are within limits.",
         {{"temperature", "Temperature", Range, "[28C, 42C]", "The temperature range of a pixel that counts.",
           Unit::Kelvin, 150},
          {"area", "Area", Range, "[4, 50000]", "The area range of a patch that counts.", Unit::Pixel, 0,
           1e8},
          {"classes", "Sought", Names, "",
           "The classes that should be found. By default, all that have a temperature of their own."}}},
        {"detect/model",
         "ONNX model",
         "Runs a YOLO-style network on the colour images.",
         {{"file", "File", Folder, "", "The .onnx file.", Unit::None, 0, 0, {"*.onnx"}},
          {"classes", "Classes", Names, "",
           "Its classes, in order. By default those that it names, or else the world's."},
          {"confidence", "Confidence", Number, "0.25", "The minimum score of a detection.", Unit::None, 0, 1},
          {"overlap", "Overlap", Number, "0.45", "The IoU threshold of non-maximum suppression.", Unit::None,
           0, 1},
          {"size", "Input size", Whole, "640", "The input size, for a network that does not state its own.",
           Unit::Pixel, 8, 4096}}},
    };
}

} // namespace

const std::vector<ConfigSection>& configSections() {
    static const std::vector<ConfigSection> sections = [] {
        std::vector<ConfigSection> all{
            recordSection(),
            viewpointSection(),
            scatterSection(),
            {"randomise/distractors",
             "Distractors",
             "Lays unlabelled things among the objects, in the area of the scatter.",
             {{"count", "Count", WholeRange, "[0, 5]", "The number in each frame.", Unit::None, 0, 2000},
              {"size", "Size", Range, "", "The size of each shape. By default it is like the objects'.",
               Unit::Metre, 1e-4},
              choiceKey("shapes", "Shapes", {"simple", "complex"},
                        "Simple ones are single primitives. Complex ones are figures, machines, vessels and "
                        "packages."),
              {"lookalikes", "Lookalikes", Number, "0.3",
               "The fraction of the complex shapes that take an object's colours.", Unit::None, 0, 1},

              {"wear", "Wear", Number, "0",
               "The fraction of the complex shapes whose paint is stained and scratched.", Unit::None, 0, 1},
              {"floating", "Floating", WholeRange, "0",
               "The number of further complex shapes that float over the objects, and hide parts of them.",
               Unit::None, 0, 2000},
              {"around", "Around", WholeRange, "0",
               "The number of further, larger complex shapes that stand around the area, on its level.",
               Unit::None, 0, 2000},
              {"litter", "Litter", WholeRange, "0",
               "The number of printed sheets and cables that lie under everything.", Unit::None, 0, 200},
              {"models", "Models", Names, "",
               "The models to use in place of simple shapes, or of half of the complex ones."}}}};
        std::ranges::move(lookSections(), std::back_inserter(all));
        std::ranges::move(conditionSections(), std::back_inserter(all));
        std::ranges::move(renderSections(), std::back_inserter(all));
        std::ranges::move(detectorSections(), std::back_inserter(all));
        return all;
    }();
    return sections;
}

const ConfigSection* findConfigSection(std::string_view path) {
    const auto found = std::ranges::find(configSections(), path, &ConfigSection::path);
    return found == configSections().end() ? nullptr : &*found;
}

std::optional<std::pair<double, double>> usualRangeOf(std::string_view path) {
    static const std::map<std::string_view, std::pair<double, double>> narrower{
        {"record/frames", {10, 2000}},
        {"record/seconds", {1, 120}},
        {"record/max_rate", {1, 60}},
        {"record/every", {1, 30}},
        {"record/min_box", {0, 50}},
        {"randomise/viewpoint/distance", {0.1, 10}},
        {"randomise/viewpoint/azimuth", {-pi, pi}},
        {"randomise/viewpoint/wander", {0, pi / 4}},
        {"randomise/scatter/count", {0, 50}},
        {"randomise/scatter/gap", {0, 0.5}},
        {"randomise/scatter/spread", {0.3, 2}},
        {"randomise/distractors/litter", {0, 30}},
        {"randomise/distractors/floating", {0, 50}},
        {"randomise/distractors/around", {0, 80}},
        {"randomise/room/furniture", {0, 20}},
        {"randomise/response/blur", {0, 4}},
        {"randomise/response/chromatic_aberration", {0, 4}},
        {"randomise/response/colour_temperature", {2000, 10000}},
        {"randomise/response/sharpening", {0, 2}},
        {"randomise/distractors/count", {0, 50}},
        {"randomise/distractors/size", {0.01, 1}},
        {"randomise/textures/size", {0.1, 5}},
        {"randomise/lights/intensity", {0, 3}},
        {"randomise/lights/colour", {2000, 10000}},
        {"randomise/lights/ambient", {0, 3}},
        {"randomise/temperatures/air", {zeroCelsius - 20, zeroCelsius + 50}},
        {"randomise/temperatures/shift", {0, 20}},
        {"randomise/temperatures/objects", {zeroCelsius - 20, zeroCelsius + 100}},
        {"randomise/lens/zoom", {0.5, 2}},
        {"randomise/lens/centre", {0, 50}},
        {"randomise/noise/stddev", {0, 0.1}},
        {"randomise/noise/exposure", {-3, 3}},
        {"detect/hot_spots/temperature", {zeroCelsius, zeroCelsius + 100}}};
    if (const auto found = narrower.find(path); found != narrower.end())
        return found->second;
    const ConfigKey& key = *findConfigKey(path);
    const bool isPlain =
        key.type == Whole || key.type == Number || key.type == Range || key.type == WholeRange;
    return isPlain && key.max <= 100 ? std::optional(std::pair(key.min, key.max)) : std::nullopt;
}

const ConfigKey* findConfigKey(std::string_view path) {
    const size_t slash = path.rfind('/');
    const ConfigSection* section = findConfigSection(path.substr(0, slash));
    if (!section)
        return nullptr;
    const auto found = std::ranges::find(section->keys, path.substr(slash + 1), &ConfigKey::name);
    return found == section->keys.end() ? nullptr : &*found;
}

} // namespace rigsight
