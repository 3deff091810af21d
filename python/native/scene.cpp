// Binds the poses, joints and other passing changes of a scene.

#include "python/native/bindings.h"
#include "python/native/frames.h"

namespace rigsight {

std::vector<Assignment> assignmentsOf(const Changes& changes) {
    std::vector<Assignment> assignments;
    for (const auto& [key, text] : changes)
        assignments.push_back({key, text});
    return assignments;
}

void bindScene(py::module_& module) {
    using py::arg;
    module.def(
        "xyz_rpy_of", [](const std::vector<double>& pose) { return xyzRpyOf(poseOfNumbers(pose)); },
        arg("pose"));
    py::class_<ScriptedScene>(module, "Scene")
        .def(
            "set_pose",
            [](ScriptedScene& scene, std::string_view model, const std::vector<double>& pose) {
                scene.setPose(model, poseOfNumbers(pose));
            },
            arg("model"), arg("pose"))
        .def(
            "pose_of",
            [](const ScriptedScene& scene, std::string_view name) { return arrayOf(scene.poseOf(name)); },
            arg("name"))
        .def("set_joints", &ScriptedScene::setJoints, arg("positions"))
        .def("reset_poses", &ScriptedScene::resetPoses)
        .def(
            "set_sensor",
            [](ScriptedScene& scene, std::string_view sensor, const Changes& changes) {
                scene.setSensor(sensor, assignmentsOf(changes));
            },
            arg("sensor"), arg("changes"))
        .def(
            "paint",
            [](ScriptedScene& scene, std::string_view model, const std::array<float, 3>& colour) {
                scene.paint(model, Colour(colour.data()));
            },
            arg("model"), arg("colour"))
        .def("hide", &ScriptedScene::hide, arg("model"))
        .def("models",
             [](const ScriptedScene& scene) {
                 const py::dict labels;
                 for (const auto& [id, label] : scene.models())
                     labels[pythonText(id)] = label;
                 return labels;
             })
        .def("joints", [](const ScriptedScene& scene) {
            const py::dict limits;
            for (const Joint& joint : scene.scene().world->joints)
                if (joint.moves())
                    limits[pythonText(joint.id)] = std::pair(joint.lower, joint.upper);
            return limits;
        });
}

} // namespace rigsight
