// The program's entry point: lists the verbs, runs the chosen one, and turns exceptions into exit statuses.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"
#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/base/frame_buffers.h"

#include <cstdio>
#include <iostream>

namespace {

int run(int argc, char** argv) {
    using namespace rigsight;
    const Verb window{"", windowVerb,
                      "Rigsight is a workbench for the sensors on a robot model.\n"
                      "With no verb it opens the window, on FILE or on its start page."};
    const std::vector<Verb> verbs{
        {"info", infoVerb, "List a file's sensors and problems"},
        {"expand", expandVerb, "Print a xacro file with its macros and expressions worked out"},
        {"set", setVerb,
         "Change the values of a device, a sensor, a light or an object, and leave the rest of the file as "
         "it is"},
        {"add", addVerb, "Add a sensor, a device, a prop, a plugin or a marker, or paste a fragment"},
        {"presets", presetsVerb, "List the devices that 'add --preset' knows, or save one of your own"},
        {"remove", removeVerb, "Delete a device, a sensor, a plugin, a light or a model"},
        {"rename", renameVerb, "Give a device, a sensor or a model another name"},
        {"duplicate", duplicateVerb,
         "Add a copy of a device or a sensor, with topics of its own, or of a model"},
        {"label", labelVerb, "Give a model, link or visual a class label"},
        {"heat", heatVerb, "Give a model, link or visual a temperature or an emissivity"},
        {"move", moveVerb, "Move a device, link, visual or model, or hang a device from another link"},
        {"route", routeVerb,
         "Give a model a route or a recorded trajectory, and report what it would run into"},
        {"keyframe", keyframeVerb,
         "Set a model's pose or a joint's position at one time, in the project file"},
        {"fetch", fetchVerb, "Download the Fuel models that a file names into Gazebo's cache"},
        {"render", renderVerb, "Write one frame of every sensor into a folder"},
        {"check", checkVerb, "Find what will keep a sensor silent or wrong in Gazebo"},
        {"migrate", migrateVerb,
         "Rewrite sensors and plugins in place for another generation of Gazebo and ROS"},
        {"export", exportVerb,
         "Write sensors and plugins, or the whole model, for a generation of Gazebo and ROS"},
        {"new", newVerb,
         "Start a dataset from meshes, a model, a world, a road or a sensor plugin, or copy the samples"},
        {"record", recordVerb, "Record frames with annotations as a dataset"},
        {"merge", mergeVerb, "Join the shards of a recording into the dataset that one run gives"},
        {"play", playVerb, "Count what a dataset or a bag holds, draw one of its frames, or publish a bag"},
        {"marker", markerVerb, "Make a marker, a marker cube or a board, as a model or for printing"},
        {"detect", detectVerb,
         "Find markers, hot spots or a network's objects in a world or a recording, and score them"},
        {"mount", mountVerb, "Find the mounts at which devices best meet a requirement"},
        {"calibrate", calibrateVerb,
         "Calibrate a camera from rendered images of a chessboard, and compare with its settings"},
        {"fit", fitVerb, "Make a preset of a real camera or IMU from its recording"},
        {"compare", compareVerb, "Compare a camera's frame with a real one, and draw the model over it"},
        {"coverage", coverageVerb,
         "Say where an object would be detected, whether that meets a requirement, and what each sensor "
         "sees"},
        {"road", roadVerb, "Build a road file into a world with its ground truth, ask about it, or edit it"},
        {"publish", publishVerb,
         "Publish the sensors as ROS 2 topics, and follow the files as they are saved"},
        {"bench", benchVerb, "Time the sensors, computing frames into memory while the rig moves"}};
    try {
        report(undoInterruptedSaves());
        return runVerb(argc, argv, window, verbs);
    } catch (const UsageError& error) {
        std::cerr << "rigsight: " << error.message << '\n';
        return BadUsage;
    } catch (const std::exception& error) {
        std::cerr << withFlags(diagnosticOf(error)).text() << '\n';
        return BadInput;
    }
}

} // namespace

int main(int argc, char** argv) {
    rigsight::keepFrameBuffers();
    const int status = run(argc, argv);
    // Output is buffered, so a full disk may show only now.
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        std::cerr << "rigsight: error: cannot write to standard output: "
                  << std::generic_category().message(errno) << " [file-unwritable]\n";
        return rigsight::BadInput;
    }
    return status;
}
