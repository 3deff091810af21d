#include "core/api/fetch.h"
#include "tests/support/fuel_server.h"
#include "tests/support/program.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string including(const std::string& uri) {
    return "<include><uri>\n  " + uri + "\n</uri></include>\n";
}

std::string modelZip(const std::string& name, const std::string& content) {
    return zipOf(
        {{"/model.config", "<model><name>" + name + "</name><sdf version='1.6'>model.sdf</sdf></model>"},
         {"/model.sdf", "<sdf version='1.6'><model name='" + name + "'>" + content + "</model></sdf>"},
         {"/meshes/part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}});
}

std::vector<fs::path> filesUnder(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            files.push_back(entry.path());
    return files;
}

TEST(Fetch, DownloadsWhatIsMissingAndWhatThatNamesIntoGazebosCache) {
    FuelServer server;
    const Scratch scratch;
    const std::string link = "<link name='l'><visual name='v'><geometry><mesh><uri>model://Big "
                             "Cone/meshes/part.obj</uri></mesh></geometry></visual></link>";
    const std::string cone = server.publish("Big Cone", modelZip("cone", link), FuelServer::Manner::ByLink);
    scratch.write("world.sdf", worldOf(including(server.publish("Shed", modelZip("shed", including(cone))))));

    const Outcome before = runRigsight(scratch, {"info", "world.sdf"});
    EXPECT_THAT(before.err, HasSubstr("world.sdf:2: warning: cannot find the model"));
    EXPECT_EQ(server.requests(), 0) << "opening never uses the network";

    const Outcome refused = runRigsight(scratch, {"fetch", "world.sdf"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("[server-unconfirmed]"));
    EXPECT_EQ(server.requests(), 0) << "a file cannot choose whom Rigsight talks to";
    const Outcome fetched = runRigsight(scratch, {"fetch", "world.sdf", "--server", server.uriOf("")});
    ASSERT_EQ(fetched.status, 0) << fetched.err;
    const Outcome after = runRigsight(scratch, {"info", "world.sdf"});
    EXPECT_EQ(after.err, "");
    EXPECT_THAT(after.out, HasSubstr("2 models, 1 link"));
    const fs::path host = *fs::directory_iterator(server.cache());
    EXPECT_THAT(host.filename().string(), testing::StartsWith("127.0.0.1%3A"));
    EXPECT_THAT(readFile(host / "someone/models/big cone/3/model.sdf"),
                HasSubstr("<uri>" + cone + "/3/files/meshes/part.obj</uri>"));

    EXPECT_EQ(runRigsight(scratch, {"fetch", "world.sdf"}).status, 0);
    EXPECT_EQ(server.requests(), 2);
}

TEST(Fetch, FindsTheNewestOrThePinnedVersionInAnyGenerationsCache) {
    const Scratch home;
    const Variable variable("HOME", home.folder());
    for (const std::string version : {"2", "10"})
        home.write(".ignition/fuel/fuel.ignitionrobotics.org/OpenRobotics/models/Pine%20Tree/" + version +
                       "/model.sdf",
                   "<sdf><model name='v" + version + "'><link name='l'/></model></sdf>");
    const std::string uri = "https://fuel.gazebosim.org/1.0/openrobotics/models/pine tree";
    const Document document =
        openText(home, worldOf(including(uri) + including(uri + "/2") + including(uri + "/4")));
    ASSERT_EQ(document.world().models.size(), 2);
    EXPECT_EQ(document.world().models[0].name, "v10");
    EXPECT_EQ(document.world().models[1].name, "v2");
    EXPECT_EQ(missingFromFuel(document.world()).size(), 1);
}

TEST(Fetch, LeavesNothingOfAModelThatItRefuses) {
    FuelServer server;
    std::string noise;
    for (unsigned i = 1; noise.size() < 40000; i = i * 1664525 + 1013904223)
        noise += static_cast<char>(i >> 24U);
    const std::vector<std::pair<std::string, std::string>> cases{
        {server.uriOf("Absent"), "404"},
        {server.publish("Page", "<html>Sign in</html>"), "not a zip archive"},
        {server.publish("Climber", zipOf({{"model.sdf", "x"}, {"z/../../out.txt", "x"}})),
         "leads outside its folder"},
        {server.publish("Large", zipOf({{"model.sdf", noise}})), "larger than the limit"},
        {server.publish("Swelling", zipOf({{"model.sdf", std::string(200000, ' ')}})),
         "unpacks to more than the limit"},
        {server.publish("Slow", "", FuelServer::Manner::Silent), "too slow"}};
    for (const auto& [uri, cause] : cases) {
        const Scratch scratch;
        Document document = openText(scratch, worldOf(including(uri)));
        Diagnostics problems;
        FuelServers servers;
        servers.add(uri);
        EXPECT_THAT(fetchMissing(document, servers, problems, {},
                                 {.maxBytes = 20000, .maxUnpackedBytes = 100000, .timeoutSeconds = 1}),
                    IsEmpty());
        EXPECT_THAT(textsOf(problems),
                    ElementsAre(testing::AllOf(testing::StartsWith("test.sdf:3: error: cannot fetch"),
                                               HasSubstr(cause))));
        EXPECT_THAT(filesUnder(server.cache()), IsEmpty());
    }
}

TEST(Fetch, SendsNothingThatAFileHasComputed) {
    const FuelServer server;
    const Scratch scratch;
    const Variable secret("RIGSIGHT_TEST_SECRET", "hunter2");
    for (const std::string name : {"$(env RIGSIGHT_TEST_SECRET)", "$(optenv RIGSIGHT_TEST_SECRET  x)",
                                   "${secret}", "${secret[0]}", "${'h' if secret[0] == 'h' else 'n'}"}) {
        scratch.write("w.sdf.xacro",
                      "<sdf version='1.9' xmlns:xacro='http://www.ros.org/wiki/xacro'>"
                      "<xacro:property name='secret' value='$(env RIGSIGHT_TEST_SECRET)'/><world name='w'>" +
                          including(server.uriOf(name)) + "</world></sdf>");
        EXPECT_THAT(runRigsight(scratch, {"fetch", "w.sdf.xacro", "--server", server.uriOf("")}).err,
                    HasSubstr("[fetch-refused]"));
    }
    EXPECT_EQ(server.requests(), 0);

    scratch.write("w.sdf.xacro", "<sdf version='1.9' xmlns:xacro='http://www.ros.org/wiki/xacro'>"
                                 "<xacro:property name='kind' value='crate'/><world name='w'>" +
                                     including(server.uriOf("big_${kind}")) + "</world></sdf>");
    runRigsight(scratch, {"fetch", "w.sdf.xacro", "--server", server.uriOf("")});
    EXPECT_GT(server.requests(), 0) << "an address may be put together from parts that are written out";
}

TEST(Fetch, DoesNotTakeAUriThatLeadsOutOfTheCache) {
    const FuelServer server;
    const Scratch scratch;
    const Document document =
        openText(scratch, worldOf(including(server.uriOf("..")) + including(server.uriOf("a%2F..%2Fb"))));
    EXPECT_THAT(missingFromFuel(document.world()), IsEmpty());
}

} // namespace
} // namespace rigsight
