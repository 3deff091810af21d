#pragma once

// The interface for editing a file that is read by conversion to SDF. Such edits must be made in the file's
// own format.

#include "core/edits/sensors/sensor_edits.h"
#include "core/model/entity.h"

namespace rigsight {

class Draft;

/// The edit operations of one converted format. To make a format editable, define a FormatEditor and list it
/// in `format_editor.cpp`. Each operation takes steps on the draft, and throws Failure if the format cannot
/// express the change.
struct FormatEditor {
    /// Whether the entity is written in a file of the format.
    bool (*owns)(const World& world, const Entity& entity);
    /// Whether the file can store the sensor parameter `key`.
    bool (*hasPlaceFor)(const World& world, const Sensor& sensor, const std::string& key);
    /// Whether a pasted element belongs to this format, and the world has a file of this format.
    bool (*acceptsPasted)(const World& world, const Element& part);

    void (*assign)(Draft& draft, const Entity& sensor, const std::vector<Assignment>& assignments);
    void (*addSensor)(Draft& draft, const Entity& link, const std::string& name, const std::string& type);
    void (*paste)(Draft& draft, const std::optional<Entity>& model, const Element& part);
    void (*remount)(Draft& draft, const Entity& sensor, const std::string& linkName);
    void (*place)(Draft& draft, const Entity& model, const Pose& worldFromModel);
    void (*remove)(Draft& draft, const Entity& entity);
    void (*rename)(Draft& draft, const Entity& entity, const std::string& name);
    void (*duplicate)(Draft& draft, const Entity& entity, const std::string& name);
};

/// Find the editor for an entity or a pasted element. Both return null for SDF and URDF.
const FormatEditor* formatEditorFor(const World& world, const Entity& entity);
const FormatEditor* formatEditorForPasted(const World& world, const Element& part);

/// Whether the sensor's file can store the parameter `key`. SDF and URDF can store every parameter.
bool hasPlaceFor(const World& world, const Sensor& sensor, const std::string& key);

} // namespace rigsight
