// Preset files: reading, finding and saving them, and the errors in them.

#include "core/sensors/kinds.h"
#include "core/sensors/presets/presets.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class PresetFiles : public testing::Test {
protected:
    Preset read(const std::string& text) const {
        return findPreset(scratch.write("device.yaml", "version: 1\n" + text).string());
    }

    Scratch scratch;
    Variable configHome{"XDG_CONFIG_HOME", scratch.folder()};
    const std::string oneCamera = "sensors: [{type: camera}]\n";
};

TEST_F(PresetFiles, ValuesMayHaveUnitsAndAFocalLengthBecomesAnAngle) {
    const Preset preset =
        read("vendor_mesh: D435\n"
             "body: {box: [1cm, -2cm, 3cm], colour: [2, 0.5, -1], mass: 0.3, unverified: true}\n"
             "sensors:\n"
             "  - type: camera\n"
             "    pose: [0, 1cm, 0, 0, 0, 0]\n"
             "    settings: {camera/focal_length: 2mm, camera/image/width: 1000}\n"
             "    unverified: {camera/pixel_size: 4um}\n");
    EXPECT_EQ(preset.title, "device");
    EXPECT_EQ(preset.vendorMesh, "d435");
    EXPECT_TRUE(std::get<BoxShape>(preset.body.shape).size.isApprox(Vec3(0.01, 0.02, 0.03)));
    EXPECT_TRUE(preset.body.colour.isApprox(Colour(1, 0.5F, 0)));
    EXPECT_EQ(preset.body.mass, 0.3);
    EXPECT_FALSE(preset.bodyVerified);
    EXPECT_TRUE(preset.hasUnverifiedFigures());
    const Preset::Imager& imager = preset.imagers.at(0);
    EXPECT_TRUE(imager.deviceFromImager.isApprox(poseAt({0, 0.01, 0})));
    // The image sensor is 4 mm wide, which is twice the focal length.
    EXPECT_NEAR(std::get<double>(imager.settings.at("camera/horizontal_fov")), pi / 2, 1e-6);
    EXPECT_FALSE(imager.settings.contains("camera/focal_length"));
    EXPECT_FALSE(read(oneCamera).hasUnverifiedFigures());
}

TEST_F(PresetFiles, AMistakeIsRefusedAtItsLine) {
    for (const auto& [text, line, cause] :
         {std::tuple{"sensors: []\n", 2, "at least one"},
          {"name: my camera\n", 2, "only letters, digits"},
          {"sensors:\n  - type: radar\n", 3, "'radar'"},
          {"sensors:\n  - type: multicamera\n", 3, "'multicamera'"},
          {"sensors:\n  - type: p3d\n", 3, "'p3d'"},
          {"sensors:\n  - type: imu\n  - type: camera\n", 4, "same name as an earlier sensor"},
          {"sensors:\n  - type: imu\n    settings: {camera/clip/far: 1}\n", 4, "not a setting of"},
          {"sensors:\n  - type: imu\n    settings: {pose: 0 0 0 0 0 0}\n", 4, "not a setting of"},
          {"sensors:\n  - type: imu\n    settings: {update_rate: -1}\n", 4, "not at least 0"},
          {"sensors:\n  - type: camera\n    settings: {camera/clip/far: 0.05}\n", 3, "not below"}}) {
        const Diagnostic failure = failureOf([&, body = text] { read(body); });
        EXPECT_EQ(failure.where.line, line) << text;
        EXPECT_THAT(failure.message, HasSubstr(cause));
    }
}

TEST_F(PresetFiles, EveryBundledPresetSurvivesSavingAndReading) {
    Diagnostics problems;
    const std::vector<Preset> bundled = allPresets(problems);
    ASSERT_FALSE(bundled.empty());
    EXPECT_TRUE(problems.empty());
    for (const Preset& preset : bundled) {
        SCOPED_TRACE(preset.name);
        EXPECT_FALSE(preset.isUsers);
        savePreset(preset, true);
        const Preset copy = findPreset(preset.name);
        EXPECT_TRUE(copy.isUsers);
        EXPECT_EQ(std::tie(copy.title, copy.deviceName, copy.body.mass),
                  std::tie(preset.title, preset.deviceName, preset.body.mass));
        EXPECT_EQ(copy.body.shape.index(), preset.body.shape.index());
        EXPECT_TRUE(copy.body.deviceFromShape.isApprox(preset.body.deviceFromShape, 1e-7));
        EXPECT_TRUE(copy.body.colour.isApprox(preset.body.colour));
        ASSERT_EQ(copy.imagers.size(), preset.imagers.size());
        for (size_t i = 0; i < copy.imagers.size(); ++i) {
            EXPECT_EQ(copy.imagers[i].kind, preset.imagers[i].kind);
            EXPECT_TRUE(std::ranges::equal(copy.imagers[i].modes, preset.imagers[i].modes, {},
                                           &Preset::Mode::name, &Preset::Mode::name));
            EXPECT_TRUE(copy.imagers[i].deviceFromImager.isApprox(preset.imagers[i].deviceFromImager, 1e-7));
            for (const auto& [key, value] : preset.imagers[i].settings) {
                EXPECT_EQ(formatSetting(copy.imagers[i].settings.at(key)), formatSetting(value));
                EXPECT_EQ(std::ranges::count(copy.imagers[i].unverified, key),
                          std::ranges::count(preset.imagers[i].unverified, key));
            }
        }
    }
}

TEST_F(PresetFiles, SavingNeedsAPlainNameThatIsFree) {
    Preset preset = read(oneCamera);
    EXPECT_EQ(savePreset(preset, false), scratch / "rigsight/presets/device.yaml");
    EXPECT_EQ(failureOf([&] { savePreset(preset, false); }).code, "file-exists");
    for (const char* name : {"", "a/b"}) {
        preset.name = name;
        EXPECT_EQ(failureOf([&] { savePreset(preset, true); }).code, "name-invalid");
    }
}

TEST_F(PresetFiles, AnUnreadablePresetIsLeftOutWithAWarning) {
    scratch.write("rigsight/presets/broken.yaml", "version: 1\nsensors: []\n");
    scratch.write("rigsight/presets/notes.txt", "not a preset");
    Diagnostics problems;
    EXPECT_EQ(std::ranges::count(allPresets(problems), "broken", &Preset::name), 0);
    EXPECT_THAT(textsOf(problems), testing::ElementsAre(testing::AllOf(HasSubstr("broken.yaml:2: warning"),
                                                                       HasSubstr("left out"))));
}

TEST_F(PresetFiles, AnUnknownNameGetsTheNearestNamesOrAllOfThem) {
    EXPECT_EQ(findPreset("OAK-D").name, "oak-d");
    const auto hintFor = [](const std::string& name) { return failureOf([&] { findPreset(name); }).message; };
    EXPECT_THAT(hintFor("Zed-2"), testing::EndsWith("did you mean zed-2i or zed-2i-4mm?"));
    EXPECT_THAT(hintFor("kinect-v2"), testing::EndsWith("did you mean 'kinect-v1'?"));
    EXPECT_THAT(hintFor("qqqqqqqq"), testing::AllOf(HasSubstr("kinect-v1, "), HasSubstr("zed-2i")));
}

} // namespace
} // namespace rigsight
