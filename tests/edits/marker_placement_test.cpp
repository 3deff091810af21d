#include "core/base/numbers.h"
#include "core/edits/scene/marker_edits.h"
#include "core/edits/scene/marker_placement.h"
#include "tests/support/verbs.h"

namespace rigsight {
namespace {

class NewMarkers : public VerbTest {
protected:
    void start(const std::string& things) {
        scratch.write(
            "w.sdf",
            worldOf("<scene><ambient>1 1 1</ambient></scene>" + sun("1 0 0") + things +
                    rig(sensorXml("s", "camera", "<image><width>800</width><height>640</height></image>"))));
    }

    Document opened() const { return openToRender(scratch / "w.sdf"); }

    /// With the next id, if there is room.
    MarkerPlacement add(const std::string& kind) {
        const Document document = opened();
        const PatternSpec spec{.kind = kind, .id = unusedMarkerId(document.world())};
        const Frame frame(document.snapshot().world, *document.assets(), {}, {});
        MarkerPlacement spot = markerPlacementFor(*frame.scene(), document.world().sensors.at(0), spec);
        if (spot.isClear)
            run({"add", "w.sdf", "--marker", kind, "--id", std::to_string(spec.id), "--pose",
                 formatNumbers(xyzRpyOf(spot.pose), 6)});
        return spot;
    }

    std::set<int> idsDetected() {
        std::set<int> ids;
        const nlohmann::json report = json({"detect", "w.sdf"});
        for (const nlohmann::json& marker : report["detections"])
            ids.insert(marker["id"].get<int>());
        return ids;
    }
};

TEST_F(NewMarkers, ABoardStandsAboveTheFloorAndAMarkerDoesNotCoverIt) {
    start(prop("floor", "0 0 -0.6 0 0 0", boxOf("20 20 1"), coloured("0.4 0.4 0.4 1")));
    const MarkerPlacement board = add("chessboard");
    EXPECT_TRUE(board.isClear);
    for (const double edge : {-0.2, 0.2}) // of eight squares of 50 mm
        EXPECT_GE((board.pose * Vec3(0, edge, 0)).z(), -0.1);
    EXPECT_TRUE(add("marker").isClear);
    EXPECT_EQ(json({"detect", "w.sdf"})["detections"].size(), 2U);
}

TEST_F(NewMarkers, TheyLieOnAWallUntilThePictureIsFull) {
    // At 0.3 m it shows 0.3 by 0.24 m, which holds at most four by three of 64 mm.
    start(wallAt(0.3, coloured("0.4 0.4 0.4 1")));
    std::set<int> added;
    for (MarkerPlacement spot = add("marker"); spot.isClear && added.size() < 13; spot = add("marker")) {
        EXPECT_NEAR(spot.pose.translation().x(), 0.3, 1e-4);
        added.insert(static_cast<int>(added.size()));
    }
    EXPECT_EQ(idsDetected(), added);
    EXPECT_THAT(added.size(), testing::AllOf(testing::Ge(9U), testing::Le(12U)));
}

TEST_F(NewMarkers, ACubeTakesSixIdsAndATwinKeepsItsIdInItsName) {
    start("");
    add("marker");
    add("cube");
    EXPECT_EQ(unusedMarkerId(opened().world()), 7);
    run({"add", "w.sdf", "--marker", "marker", "--id", "0"});
    EXPECT_THAT(scratch.read("w.sdf"), testing::HasSubstr("<model name='aruco_0_2'>"));
}

} // namespace
} // namespace rigsight
