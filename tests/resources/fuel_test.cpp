// Fuel's URIs, cache and allow-list, and downloads from a server that the test runs on loopback.

#include "core/resources/fuel/archive.h"
#include "core/resources/fuel/fuel_download.h"
#include "core/resources/fuel/fuel_servers.h"
#include "tests/support/fuel_server.h"

namespace rigsight {
namespace {

FuelUri fuelUriOf(const std::string& text) {
    return FuelUri::parse(text).value();
}

TEST(FuelAddresses, MayLeaveOutTheApiAndModelVersions) {
    using testing::FieldsAre;
    EXPECT_THAT(fuelUriOf("http://h/Own/worlds/W"), FieldsAre("http", "h", "Own", "worlds", "W", 0, ""));
    EXPECT_THAT(fuelUriOf("https://h/1.0/o/models/M/tip/files/a/b"),
                FieldsAre("https", "h", "o", "models", "M", 0, "a/b"));
    EXPECT_EQ(fuelUriOf("https://h/o/models/A%20B/2/").modelUri(), "https://h/1.0/o/models/A B");
    for (const char* other :
         {"https://h/1.0/o/models", "https://h/1.0/o/things/M", "https://h/1.0/o/models/M/0",
          "https://h/1.0/o/models/M/2x", "https://h/1.0/o/models/a%2Fb"})
        EXPECT_FALSE(FuelUri::parse(other)) << other;
}

class FuelHome : public testing::Test {
protected:
    Scratch scratch;
    Variable home{"HOME", scratch.folder()};
    Variable cache{"GZ_FUEL_CACHE_PATH", ""};
    Variable oldCache{"IGN_FUEL_CACHE_PATH", ""};
};

TEST_F(FuelHome, TheCacheGivesTheNewestVersionThatHasTheFile) {
    const fs::path old =
        scratch.write(".ignition/fuel/fuel.ignitionrobotics.org/Own/models/Red%20Box/9/a.dae", "");
    const fs::path newest = scratch.write(".gz/fuel/fuel.gazebosim.org/own/models/red box/10/model.sdf", "");
    const std::string model = "https://fuel.gazebosim.org/1.0/Own/models/Red Box";
    EXPECT_EQ(findInFuelCache(fuelUriOf(model)), newest.parent_path());
    EXPECT_EQ(findInFuelCache(fuelUriOf(model + "/9")), old.parent_path());
    EXPECT_EQ(findInFuelCache(fuelUriOf(model + "/files/a.dae")), old);
    EXPECT_EQ(findInFuelCache(fuelUriOf(model + "/10/files/a.dae")), std::nullopt);
}

TEST_F(FuelHome, DownloadsGoWhereGazeboLooks) {
    EXPECT_EQ(cacheFolderOf(fuelUriOf("http://h:80/Own/models/Red Box"), 2),
              scratch / ".gz/fuel/h%3A80/own/models/red box/2");
    const Variable homeless("HOME", "");
    EXPECT_EQ(failureOf(downloadCache).code, "fetch-failed");
}

TEST_F(FuelHome, OnlyGazebosServersAndTheUsersOwnAreAllowed) {
    scratch.write(".gz/fuel/config.yaml", "servers:\n  - url: https://Models.Example:8/api\n");
    const FuelServers servers = FuelServers::configured();
    for (const char* host : {"fuel.gazebosim.org", "FUEL.ignitionrobotics.org", "models.example:8"})
        EXPECT_TRUE(servers.allows({.host = host})) << host;
    for (const char* host : {"models.example", "fuel.gazebosim.org.example"})
        EXPECT_FALSE(servers.allows({.host = host})) << host;
}

TEST(ZipArchives, AreUnpackedUpToTheirLimits) {
    const Scratch scratch;
    const fs::path archive =
        scratch.write("a.zip", zipOf({{"/model.sdf", "123"}, {R"(meshes\a.stl)", "45"}}));
    unpackZip(archive, scratch / "out", {.maxUnpackedBytes = 5, .maxEntries = 2});
    EXPECT_EQ(scratch.read("out/model.sdf"), "123");
    EXPECT_EQ(scratch.read("out/meshes/a.stl"), "45");
    EXPECT_EQ(failureOf([&] { unpackZip(archive, scratch / "out", {.maxUnpackedBytes = 4}); }).code,
              "limit-exceeded");
    EXPECT_EQ(failureOf([&] { unpackZip(archive, scratch / "out", {.maxEntries = 1}); }).code,
              "limit-exceeded");
}

TEST(ZipArchives, OneThatIsNoZipOrLeadsOutsideIsRefused) {
    const Scratch scratch;
    for (const std::string& bytes : {std::string("<html>"), zipOf({{"a/../../outside", "x"}})})
        EXPECT_EQ(failureOf([&] { unpackZip(scratch.write("a.zip", bytes), scratch / "out", {}); }).code,
                  "fetch-failed");
    EXPECT_FALSE(isFile(scratch / "outside"));
}

TEST(FuelDownloads, AModelsOwnUrisArePointedAtFuel) {
    FuelServer server;
    const std::string uri =
        server.publish("Box",
                       zipOf({{"model.sdf", "<m><u>model://box/a.stl</u><u>model://other/b.stl</u></m>"},
                              {"broken.sdf", "<m>"},
                              {"a.stl", ""}}),
                       FuelServer::Manner::ByLink);
    const fs::path folder = downloadToFuelCache(fuelUriOf(uri), {}, {});
    EXPECT_EQ(folder, cacheFolderOf(fuelUriOf(uri), 3));
    EXPECT_EQ(readFile(folder / "model.sdf"),
              "<m><u>" + uri + "/3/files/a.stl</u><u>model://other/b.stl</u></m>");
    writeFile(folder / "a.stl", "kept");
    EXPECT_EQ(downloadToFuelCache(fuelUriOf(uri + "/3"), {}, {}), folder);
    EXPECT_EQ(readFile(folder / "a.stl"), "kept");
}

TEST(FuelDownloads, AFailedOneLeavesTheCacheEmpty) {
    FuelServer server;
    const std::string archive = zipOf({{"notes.txt", "x"}});
    const FuelUri uri = fuelUriOf(server.publish("Notes", archive));
    EXPECT_EQ(failureOf([&] { downloadToFuelCache(uri, {.maxBytes = archive.size()}, {}); }).message,
              "its archive holds no model");
    EXPECT_EQ(failureOf([&] { downloadToFuelCache(uri, {.maxBytes = archive.size() - 1}, {}); }).code,
              "limit-exceeded");
    EXPECT_EQ(failureOf([&] { downloadToFuelCache(uri, {}, [](size_t, size_t) { return false; }); }).code,
              "fetch-cancelled");
    EXPECT_THAT(failureOf([&] { downloadToFuelCache(fuelUriOf(server.uriOf("Absent")), {}, {}); }).message,
                testing::HasSubstr("404"));
    EXPECT_TRUE(fs::is_empty(server.cache()));
}

} // namespace
} // namespace rigsight
