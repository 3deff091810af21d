#include "core/api/api.h"
#include "core/model/target.h"
#include "tests/support/worlds.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

TEST(Api, OpensChecksAndRendersAModel) {
    const Scratch scratch;
    const fs::path file = scratch.write(
        "w.sdf", worldOf(wallAt(2) + rig(sensorXml("a", "depth_camera") + sensorXml("b", "camera"))));
    const Document document = openModel(file, {}, Loading::ToRender);
    // The world loads no Sensors system.
    EXPECT_THAT(checkModel(document, *findTarget("harmonic")),
                testing::Contains(testing::Field(&Problem::code, "sensors-system-missing")));
    Diagnostics notes;
    const std::vector<fs::path> files =
        renderModel(document, {.folder = scratch / "out", .sensors = {"a"}}, notes);
    EXPECT_THAT(files, testing::Contains(scratch / "out/a_depth.tiff"));
    EXPECT_FALSE(isFile(scratch / "out/b_rgb.png"));
}

TEST(Api, SaysWhatItCannotOpen) {
    const Scratch scratch;
    EXPECT_THAT(failureOf([&] { openModel(scratch.write("run.bag", ""), {}, Loading::TextOnly); }).message,
                testing::HasSubstr("this is a recording"));
    scratch.write("scene.xml", "<mujoco/>");
    EXPECT_EQ(failureOf([&] { openModel(scratch / "scene.xml", {}, Loading::TextOnly); }).code,
              "format-unknown");
}

} // namespace
} // namespace rigsight
