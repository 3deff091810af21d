// Rules about what libsdformat refuses in SDF, including the SDF in a URDF's <gazebo> blocks. Gazebo Classic
// only parses the values; Gazebo Sim also builds and validates the objects.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/check/sdf_schema.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

#include <sstream>

namespace rigsight {
namespace {

/// libsdformat reads as much of a word as is a number, so `0.5m` and `0,5` both pass.
std::optional<double> leadingNumberOf(std::string_view word) {
    std::istringstream stream{std::string(word)};
    double number = 0;
    if (const std::string lower = toLower(word); isAnyOf(lower, "true false inf +inf -inf infinity nan"))
        return lower == "true" ? 1 : 0;
    return stream >> number || number != 0 ? std::optional(number) : std::nullopt;
}

std::vector<double> leadingNumbersOf(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view word : splitWords(text))
        numbers.push_back(leadingNumberOf(word).value_or(NAN));
    return numbers;
}

bool streamsAsNumbers(const std::string& text, int count) {
    std::istringstream stream(text);
    for (double number = 0; count > 0 && stream >> number;)
        --count;
    return count == 0;
}

/// The allowed values of each enumerated element or attribute. An attribute follows an `@`.
const std::map<std::string, std::string_view>& enumerations() {
    static const std::map<std::string, std::string_view> words{
        {"joint/@type", "ball continuous fixed gearbox prismatic revolute revolute2 screw universal"},
        {"light/@type", "point spot directional"},
        {"noise/@type", "none gaussian gaussian_quantized"},
        {"noise/type", "none gaussian gaussian_quantized"},
        {"shader/@type",
         "pixel vertex normal_map_objectspace normal_map_object_space normal_map_tangentspace "
         "normal_map_tangent_space"},
        {"sensor/@type",
         "air_pressure air_speed altimeter camera contact custom depth depth_camera rgbd "
         "rgbd_camera thermal thermal_camera segmentation segmentation_camera boundingbox "
         "boundingbox_camera wideanglecamera wide_angle_camera force_torque navsat gps gpu_ray "
         "gpu_lidar imu logical_camera magnetometer multicamera ray lidar rfid rfidtag sonar "
         "wireless_receiver wireless_transmitter"},
        {"force_torque/frame", "parent child sensor"},
        {"force_torque/measure_direction", "parent_to_child child_to_parent"},
        {"spherical_coordinates/surface_model", "EARTH_WGS84 MOON_SCS CUSTOM_SURFACE"},
        {"spherical_coordinates/world_frame_orientation", "ENU"}};
    return words;
}

class SdfValidator {
public:
    /// `minor` is the file's minor SDF version: 9 for 1.9.
    SdfValidator(Checker& checker, int minor) : checker_(checker), minor_(minor) {}

    void validate(const Element& element, const std::string& definition) {
        for (const SchemaEntry& entry : schemaOf(definition))
            if (entry.name.starts_with('@') && !element.implied)
                checkAttribute(element, entry);
        if (checker_.isSim() && !element.implied)
            checkObject(element, definition);
        validateChildren(element, definition);
    }

    void validateChildren(const Element& element, const std::string& definition) {
        const std::vector<SchemaEntry>& schema = schemaOf(definition);
        for (const Element& child : element.children) {
            const auto entry = std::ranges::find(schema, child.name, &SchemaEntry::name);
            if (entry == schema.end())
                continue;
            checkValue(child, child.value, *entry);
            // In a <gazebo> block, <visual> and <collision> extend the link's own, and so have no name.
            if (element.name == "gazebo" && isAnyOf(child.name, "visual collision"))
                validateChildren(child, entry->definition);
            else if (entry->type == SchemaEntry::Type::Text)
                validate(child, entry->definition);
        }
    }

private:
    void refuse(const Element& element, const std::string& cause, Fix fix = {}) const {
        checker_.refuse(element, cause, std::move(fix));
    }

    void checkAttribute(const Element& element, const SchemaEntry& entry) const {
        const std::string name = entry.name.substr(1);
        const Value* value = element.findAttribute(name);
        if (value && !value->text.empty())
            return checkValue(element, *value, entry);
        if (!entry.required)
            return;
        const std::map<std::string, std::string> usual{{"noise/type", "gaussian"},
                                                       {"physics/type", "ode"},
                                                       {"visual/name", "visual"},
                                                       {"collision/name", "collision"}};
        Fix fix;
        if (const auto text = usual.find(element.name + "/" + name); text != usual.end() && !value)
            fix = {.title = fmt::format(R"(Add {}="{}")", name, text->second),
                   .splices = {addAttribute(checker_.input.sources, element, name, text->second)}};
        refuse(element, fmt::format("<{}> has no {} attribute", element.name, name), fix);
    }

    /// Describes what the value should have been. Empty if libsdformat accepts it.
    std::string expectationFor(const Element& element, const std::string& text,
                               const SchemaEntry& entry) const {
        using enum SchemaEntry::Type;
        const std::vector<double> numbers = leadingNumbersOf(text);
        const auto allWithin = [&](double min, double max) {
            return std::ranges::all_of(numbers,
                                       [&](double number) { return number >= min && number <= max; });
        };
        const size_t poseSize = element.attribute("rotation_format") == "quat_xyzw" ? 7 : 6;
        switch (entry.type) {
        case Flag: return isAnyOf(toLower(text), "true false 1 0") ? "" : "true or false";
        case Number:
            if (numbers.front() >= entry.min && numbers.front() <= entry.max)
                return "";
            if (std::isnan(numbers.front()))
                return "a number";
            return numbers.front() < entry.min ? "at least " + formatNumber(entry.min)
                                               : "at most " + formatNumber(entry.max);
        case Pair: return !checker_.isSim() || streamsAsNumbers(text, 2) ? "" : "two numbers";
        case Vector: return !checker_.isSim() || streamsAsNumbers(text, 3) ? "" : "three numbers";
        case Colour:
            return !checker_.isSim() || ((numbers.size() == 3 || numbers.size() == 4) && allWithin(0, 1))
                       ? ""
                       : "three or four numbers from 0 to 1";
        case Pose:
            return !checker_.isSim() || (numbers.size() == poseSize && allWithin(-HUGE_VAL, HUGE_VAL))
                       ? ""
                       : fmt::format("{} numbers", poseSize);
        default: return "";
        }
    }

    void checkValue(const Element& element, const Value& value, const SchemaEntry& entry) const {
        if (trim(value.text).empty() || entry.type == SchemaEntry::Type::Text)
            return;
        const std::string expected = expectationFor(element, value.text, entry);
        if (expected.empty())
            return;
        std::vector<double> numbers = parseNumbers(value.text).value_or(std::vector<double>());
        Fix fix;
        if (entry.type == SchemaEntry::Type::Colour && (numbers.size() == 3 || numbers.size() == 4)) {
            for (double& number : numbers) // as Gazebo Classic does
                number = std::clamp(number > 1 ? number / 255 : number, 0.0, 1.0);
            fix = replaceValueFix(value, formatNumbers(numbers, 4));
        } else if (entry.type == SchemaEntry::Type::Pose && numbers.size() > 6 &&
                   element.attributes.empty()) {
            fix = replaceValueFix(value, formatNumbers(std::span(numbers).first(6)));
        } else if (entry.type == SchemaEntry::Type::Pose && numbers.size() == 3) {
            fix = replaceValueFix(value, value.text + " 0 0 0");
        }
        refuse(element,
               fmt::format("{} is {}, and must be {}",
                           entry.name.starts_with('@') ? "the attribute " + entry.name.substr(1)
                                                       : "<" + entry.name + ">",
                           inQuotes(value.text), expected),
               fix);
    }

    void checkEnumerations(const Element& element) const {
        for (const auto& [place, words] : enumerations()) {
            if (!place.starts_with(element.name + "/"))
                continue;
            const std::string path = place.substr(element.name.size() + 1);
            const std::string& text = textAt(element, path);
            const bool anyCase = isAnyOf(element.name, "joint noise");
            if (!text.empty() && !isAnyOf(anyCase ? toLower(text) : text, words))
                refuse(*pathOf(path).walk(element).back(),
                       fmt::format("SDF has no {} {} {}", element.name, replaceAll(path, "@", ""),
                                   inQuotes(text)));
        }
    }

    void checkName(const Element& element) const {
        const std::string& name = element.attribute("name");
        if (name == "world" || (name.size() >= 4 && name.starts_with("__") && name.ends_with("__")))
            refuse(element, fmt::format("the name {} is reserved", inQuotes(name)));
        else if (minor_ >= 8 && name.find("::") != std::string::npos)
            refuse(element,
                   fmt::format("the name {} has '::' in it, which SDF keeps for nesting", inQuotes(name)));
    }

    void checkJoint(const Element& joint) const {
        const std::string name = inQuotes(joint.attribute("name"));
        if (!joint.child("parent") || !joint.child("child"))
            refuse(joint, fmt::format("the joint {} needs both a <parent> and a <child>", name));
        else if (joint.childText("child") == "world")
            refuse(*joint.child("child"), fmt::format("the child of the joint {} is the world", name));
        else if (joint.childText("child") == joint.childText("parent"))
            refuse(*joint.child("child"),
                   fmt::format("the joint {} has one link for parent and child", name));
    }

    void checkModel(const Element& model) const {
        const bool holdsModels = model.child("model") || model.child("include");
        const std::string& canonical = model.attribute("canonical_link");
        if (!model.child("link") && !holdsModels && !parseBool(model.childText("static")).value_or(false))
            refuse(model, fmt::format("the model {} has no link and is not static",
                                      inQuotes(model.attribute("name"))));
        else if (!canonical.empty() && !holdsModels && !PathStep{"link", 0, canonical}.findIn(model))
            refuse(model, fmt::format("the canonical link {} is not in the model", inQuotes(canonical)));
        checkAttachments(model);
    }

    void checkAttachments(const Element& scope) const {
        const std::vector<const Element*> frames = scope.childrenNamed("frame");
        for (const Element* frame : frames) {
            const Element* next = frame;
            for (size_t step = 0; step < frames.size() && next && (step == 0 || next != frame); ++step)
                next = next->attribute("attached_to").empty()
                           ? nullptr
                           : PathStep{"frame", 0, next->attribute("attached_to")}.findIn(scope);
            if (next == frame)
                return refuse(*frame, fmt::format("following attached_to from the frame {} leads back to it",
                                                  inQuotes(frame->attribute("name"))));
        }
    }

    void checkScript(const Element& script) const {
        if (script.childText("name").empty())
            refuse(script, "the material's <script> has no <name>");
        else if (script.childText("uri").empty())
            refuse(script, "the material's <script> has no <uri>",
                   {.title = "Name Gazebo's own script",
                    .splices = {appendChild(
                        checker_.input.sources, script,
                        {.name = "uri", .value = {"file://media/materials/scripts/gazebo.material"}})}});
    }

    /// The checks that libsdformat's classes make when they load.
    void checkObject(const Element& element, const std::string& definition) const {
        checkEnumerations(element);
        if (isAnyOf(definition, "world model link joint frame light visual collision sensor"))
            checkName(element);
        const auto isBody = [](const Element& child) { return isAnyOf(child.name, "model light actor"); };
        if (definition == "joint")
            checkJoint(element);
        else if (definition == "model")
            checkModel(element);
        else if (definition == "world")
            checkAttachments(element);
        else if (definition == "camera" && checker_.target.release <= Release::Harmonic &&
                 numberAt(element, "horizontal_fov").value_or(1) < 0.1)
            refuse(*element.child("horizontal_fov"),
                   "before Ionic, the field of view must be at least 0.1 rad");
        else if (definition == "material" && element.child("script"))
            checkScript(*element.child("script"));
        else if (definition == "sdf" && std::ranges::count_if(element.children, isBody) > 1)
            refuse(element, "a file without a world may hold only one model, light or actor");
        else if (isAnyOf(definition, "axis axis2") &&
                 parseNumbers(element.childText("xyz")) == std::vector<double>(3))
            refuse(*element.child("xyz"), "the joint's axis has no length");
        else if (definition == "save" && parseBool(element.attribute("enabled")).value_or(false) &&
                 element.childText("path").empty())
            refuse(element, "saving is enabled with no <path>");
    }

    Checker& checker_;
    int minor_;
};

void checkGazeboBlocks(Checker& checker, const Tree& tree) {
    for (const Element* block : tree.root->childrenNamed("gazebo")) {
        const std::string& reference = block->attribute("reference");
        for (const std::string host : {"link", "joint"})
            if (!reference.empty() && PathStep{host, 0, reference}.findIn(*tree.root))
                SdfValidator(checker, 7).validateChildren(*block, host);
        if (reference.empty())
            SdfValidator(checker, 7).validateChildren(*block, "model");
    }
}

void checkSdf(Checker& checker) {
    for (const Tree& tree : checker.world.trees) {
        const Element& root = *tree.root;
        const int minor = minorOfSdfVersion(root.name == "sdf" ? root.attribute("version") : "1.7");
        if (tree.urdf)
            checkGazeboBlocks(checker, tree);
        else if (root.name != "gazebo" &&
                 (minor >= 4 || !root.findAttribute("version"))) // older ones are converted
            SdfValidator(checker, minor).validate(root, root.name);
        else if (checker.isSim())
            forEachElement(root, [&](const Element& element) {
                if (element.name == "script" && !element.value.text.empty())
                    checker.refuse(element, "the material's <script> has no <name>");
            });
        if (checker.isSim() && root.name == "gazebo")
            checker.refuse(root, "the root element is <gazebo>, as in SDF 1.2 and older");
        else if (checker.target.release >= Release::Harmonic &&
                 minor > minorOfSdfVersion(checker.target.sdfVersion))
            checker.refuse(
                root,
                fmt::format("the file is SDF {}, and {} reads up to {}", root.attribute("version"),
                            checker.target.name, checker.target.sdfVersion),
                replaceValueFix(*root.findAttribute("version"), std::string(checker.target.sdfVersion)));
    }
}

/// Returns a fix for two siblings with one name. It prefers to rename a visual or a light, since nothing
/// refers to those by name.
Fix renamingOf(const Element& first, const Element& second) {
    const Element& renamed =
        isAnyOf(second.name, "visual light") || first.name == second.name ? second : first;
    if (!isAnyOf(renamed.name, "visual light collision") ||
        (renamed.name == "collision" && first.name != second.name))
        return {};
    return appendSuffixFix(*renamed.findAttribute("name"),
                           first.name == second.name ? "_2" : "_" + renamed.name);
}

void checkSiblingNames(Checker& checker, const Element& parent) {
    std::map<std::string, const Element*> firstNamed;
    for (const Element& child : parent.children) {
        if (isAnyOf(child.name, "plugin state") || child.name.find(':') != std::string::npos)
            continue;
        checkSiblingNames(checker, child);
        const std::string& name = child.attribute("name");
        if (const Element* first = firstNamed.emplace(name, &child).first->second;
            first != &child && !name.empty())
            checker.refuse(child,
                           fmt::format("this {} has the same name, {}, as a {} beside it", child.name,
                                       inQuotes(name), first->name),
                           renamingOf(*first, child));
    }
}

void checkSdfNames(Checker& checker) {
    for (const Tree& tree : checker.world.trees)
        if (checker.isSim() && !tree.urdf)
            checkSiblingNames(checker, *tree.root);
}

} // namespace

std::vector<CheckRule> sdfRules() {
    return {{"sdf-invalid", "Invalid SDF", {checkSdf}},
            {"name-duplicate", "Name is used twice", {checkSdfNames}}};
}

} // namespace rigsight
